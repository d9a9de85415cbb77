// One row at a time, with nothing but the standard library.
#include "suffice/surface.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/shape.hpp"

namespace suffice {

void Surface::evaluate(const double* scores, double* out) const noexcept {
  const Index d = dimension(), q = outputs();
  double at[most_surface_scores];
  for (Index a = 0; a < d; ++a) at[a] = std::clamp(scores[a], lower[a], upper[a]);
  std::fill(out, out + q, 0.0);

  struct Branch {
    std::int32_t node;
    double weight;
  };
  Branch waiting[most_surface_depth + 1];
  waiting[0] = {0, 1.0};
  for (Index count = 1; count > 0;) {
    Branch branch = waiting[--count];
    const Node* node = &nodes[branch.node];
    while (node->axis >= 0) {
      const double gap = at[node->axis] - node->threshold;
      std::int32_t side = gap > 0;
      if (std::abs(gap) < node->blend) {
        const double above = branch.weight * (0.5 + 0.5 * gap / node->blend);
        waiting[count++] = {node->next + 1, above};
        branch.weight -= above;
        side = 0;
      }
      node = &nodes[node->next + side];
    }
    const double* plane = &planes[node->next * q * (d + 1)];
    for (Index j = 0; j < q; ++j, plane += d + 1) {
      double value = plane[0];
      for (Index a = 0; a < d; ++a) value += plane[a + 1] * (at[a] - origin[a]);
      out[j] += branch.weight * value;
    }
  }
  for (Index j = 0; j < q; ++j) out[j] = std::clamp(out[j], least[j], greatest[j]);
  if (!probabilities) return;
  const double total = std::accumulate(out, out + q, 0.0);
  for (Index j = 0; j < q; ++j) out[j] /= total;
}

void Surface::validate() const {
  const Index d = dimension(), q = outputs(), count = length(nodes);
  if (d < 1 || d > most_surface_scores || q < 1 || length(origin) != d || !all_finite(origin) ||
      !is_range(lower, upper) || !is_range(least, greatest) ||
      (probabilities && *std::min_element(least.begin(), least.end()) <= 0)) {
    fail("The ranges of a surface are inconsistent.");
  }
  if (length(planes) % (q * (d + 1)) != 0 || !all_finite(planes)) {
    fail("The planes of a surface are incomplete or not finite.");
  }
  if (count == 0) fail("A surface has no nodes.");
  std::vector<Index> depth(count, -1);  // of the nodes that have a parent so far
  depth[0] = 0;
  for (Index k = 0; k < count; ++k) {
    const Node& node = nodes[k];
    const Index next = node.next;
    const bool leaf = node.axis == -1 && next >= 0 && next < length(planes) / (q * (d + 1));
    const bool split = node.axis >= 0 && node.axis < d && next > k && next + 1 < count &&
                       depth[next] < 0 && depth[next + 1] < 0 && depth[k] < most_surface_depth &&
                       std::isfinite(node.threshold) && std::isfinite(node.blend);
    if (depth[k] < 0 || !(leaf || split)) fail("Node ", k, " of a surface is not part of a tree.");
    if (split) depth[next] = depth[next + 1] = depth[k] + 1;
  }
}

}  // namespace suffice
