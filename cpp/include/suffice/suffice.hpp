// Sufficient dimension reduction. This header includes the whole public interface.
#pragma once

#include "suffice/context.hpp"
#include "suffice/errors.hpp"
#include "suffice/forward.hpp"
#include "suffice/model.hpp"
#include "suffice/moment_methods.hpp"
#include "suffice/nonelliptical.hpp"
#include "suffice/pairwise.hpp"
#include "suffice/prediction.hpp"
#include "suffice/reduction.hpp"
#include "suffice/responses.hpp"
#include "suffice/row_methods.hpp"
#include "suffice/scorer.hpp"
#include "suffice/slicing.hpp"
#include "suffice/subspace.hpp"
#include "suffice/surface.hpp"
#include "suffice/view.hpp"
