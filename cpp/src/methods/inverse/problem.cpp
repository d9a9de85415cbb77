#include "methods/inverse/problem.hpp"

#include <algorithm>

#include "methods/inverse/variants.hpp"

namespace suffice {
namespace {

// Checked before X is, as it is the likelier mistake.
const Moments& with_varying_response(const Summary& summary, const Method& method) {
  const Moments& moments = summary.moments;
  const Index y = moments.predictors;
  const bool constant =
      summary.bins.empty()
          ? moments.total.scatter(y, y) <= moments.noise()(y) * moments.total.weight
          : summary.bins.size() == 1 && summary.bins[0].single_valued();
  if (constant && moments.mass.count > 1) {
    fail<InsufficientData>("y is constant (one class or value), so ", method.name,
                           " has nothing to explain.");
  }
  return moments;
}

}  // namespace

Problem::Problem(const MomentOptions& options, const Summary& summary, const Sample* sample,
                 SliceIds bin_of_row, std::optional<InverseCholesky> factor)
    : options_(options),
      summary_(summary),
      method_(method_for(options)),
      whitening_(with_varying_response(summary, method_), shrinkage_for(options), method_.name,
                 std::move(factor)),
      slice_of_(std::move(bin_of_row)),
      z_{options,    choose_slices(),         whitening_, slices_, sample,
         &slice_of_, !summary.classes.empty()} {}

const Moments& Problem::choose_slices() {
  const std::vector<Bin>& bins = summary_.bins;
  if (bins.empty()) return summary_.moments;
  std::vector<Index> ends = cut_into_slices(bins, plan_for(options_, summary_.classes)).ends;
  if (method_.response == Method::Response::sliced) {
    // With more slices than this, some direction separates them perfectly, whatever y is.
    const Index rows = static_cast<Index>(std::min(summary_.moments.mass.rows(), 1e18));
    const Index most = rows - (shrinkage_for(options_) == 0 ? whitening_.rank() : 1);
    if (summary_.classes.empty()) {
      join_small_groups(bins, ends, least_slice_rows(), std::max<Index>(most, 2));
    } else if (length(bins) > most) {
      fail<InsufficientData>("y has ", bins.size(), " classes in ", rows, " rows: too many for ",
                             method_.name, " with ",
                             counted(whitening_.rank(), "column", "columns"),
                             ". If y holds numbers as text, convert them.");
    } else if (method_.needs.slice_scatter) {
      require_class_sizes();
    }
  }
  if (ends.size() < 2 && least_slice_rows() > 2) {
    fail<InsufficientData>(method_.name, " needs two slices of more rows than the rank of X, ",
                           whitening_.rank(), ", and these n_samples=", summary_.moments.mass.count,
                           " do not give them. Use shrinkage, or DirectionalRegression.");
  }
  if (ends.size() < 2) {
    fail<InsufficientData>(method_.name, " needs at least two slices",
                           method_.needs.slice_scatter ? " of two rows each" : "",
                           ", but y gives only one. Nearly all of y has one value, or lies between "
                           "the same two slice edges.");
  }
  slices_ = grouped(bins, ends);
  if (ends.size() == bins.size()) return summary_.moments;
  const std::vector<Index> slice_of_bin = memberships(ends);
  for (std::int32_t& id : slice_of_) id = static_cast<std::int32_t>(slice_of_bin[id]);
  regrouped_ = summary_.moments;
  regrouped_->regroup(slice_of_bin, length(ends));
  return *regrouped_;
}

// A likelihood needs each slice's covariance to be invertible and, if the slices are ours to
// choose, well away from singular.
double Problem::least_slice_rows() const {
  if (!method_.inverts_slices || options_.shrinkage != 0)
    return method_.needs.slice_scatter ? 2 : 0;
  const double rank = static_cast<double>(whitening_.rank());
  const bool chosen = options_.slicing.n_slices == automatic && options_.slicing.edges.empty() &&
                      !summary_.bins[0].single_valued();
  return chosen ? std::max(rank + 1, std::min(3 * rank, summary_.moments.mass.rows() / 3))
                : rank + 1;
}

void Problem::require_class_sizes() const {
  for (const Bin& bin : summary_.bins) {
    if (bin.mass.count > 1 || (summary_.moments.mass.whole && bin.mass.weight > 1)) continue;
    fail<InsufficientData>(method_.name, " needs the covariance of X in each class, but class ",
                           summary_.classes[static_cast<Index>(bin.low)],
                           " has one member. Drop it, merge it with another, or use SIR.");
  }
}

Index Problem::most_directions() const {
  if (method_.most) return std::min(whitening_.rank(), method_.most(z_));
  const bool finer_than_slices = method_.response == Method::Response::ordered &&
                                 !std::all_of(slices_.begin(), slices_.end(), [](const Bin& slice) {
                                   return slice.single_valued();
                                 });
  if (method_.evidence != Evidence::first || (finer_than_slices && z_.sample))
    return whitening_.rank();
  return std::min(whitening_.rank(), contrasts(z_));
}

void Problem::require_directions(Index wanted) const {
  const Index most = most_directions();
  if (wanted <= most) return;
  const std::string limit =
      message(method_.name, " finds at most ", counted(most, "direction", "directions"));
  if (most == whitening_.rank()) {
    fail<InsufficientData>(limit, " in X, which has n_features=", summary_.moments.predictors,
                           " and rank ", most, ", but n_components=", wanted, ".");
  }
  if (z_.has_basis()) {
    fail<InsufficientData>(
        limit, ", one for each independent function of y that it uses, but n_components=", wanted,
        ".");
  }
  if (slices_.empty())
    fail(limit, ", but n_components=", wanted, ". SIR, PHD and others can find more.");
  const bool by_value = slices_.front().single_valued() && slices_.back().single_valued();
  fail<InsufficientData>(limit, " from ", slices_.size(), by_value ? " classes" : " slices",
                         ", but n_components=", wanted,
                         ". SAVE and DirectionalRegression can find more.");
}

MomentResult Problem::solve() const {
  require_directions(options_.n_components);
  MomentResult result;
  if (method_.solve) {
    result = method_.solve(*this);
  } else {
    const Spectrum spectrum = method_.estimate(z_).spectrum;
    result = result_of(whitening_, spectrum.values(), choose(eigenvectors_of(spectrum)));
    result.alpha = options_.alpha;
  }
  result.shrinkage = whitening_.shrinkage();
  if (slices_.empty()) return result;

  const SlicePlan plan = plan_for(options_, summary_.classes);
  const double fair_weight =
      summary_.moments.mass.weight / static_cast<double>(plan.slicing.n_slices);
  for (const Bin& slice : slices_) {
    result.slice_sizes.push_back(slice.mass.weight);
    if (!plan.categorical && &slice != &slices_.back()) result.slice_edges.push_back(slice.high);
  }
  for (const Bin& bin : summary_.bins) {
    result.unbalanced |=
        !z_.sample && plan.slicing.edges.empty() && !bin.single_valued() &&
        bin.mass.weight > std::min(3 * fair_weight, 0.75 * summary_.moments.mass.weight);
  }
  return result;
}

}  // namespace suffice
