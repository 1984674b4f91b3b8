#include "builder/plan.hpp"

#include <algorithm>

#include "builder/enumerator.hpp"
#include "core/format/records.hpp"

namespace solitaire {
namespace {

constexpr std::size_t kSamples = 128;

}  // namespace

std::vector<TablePlan> plan_tables(const KeyGraph& graph, int radius) {
  std::vector<ClassNumber> used;
  for (std::uint32_t number = 0; number < graph.class_numbers(); ++number) {
    if (graph.symmetry_mask(ClassNumber{number}) != 0) used.push_back(ClassNumber{number});
  }
  const std::size_t count = std::min(kSamples, used.size());

  Enumerator enumerator(graph);
  std::vector<TablePlan> plans;
  for (int moves = 0; moves <= radius; ++moves) {
    std::vector<Bytes> samples;
    for (std::size_t sample = 0; sample < count; ++sample) {
      const ByteSpan packed = enumerator.within(used[sample * used.size() / count], moves).packed;
      samples.emplace_back(packed.begin(), packed.end());
    }
    TablePlan& plan = plans.emplace_back();
    // A plain query reads only the largest sets.
    plan.favour = moves == radius ? Favour::kDecodingSpeed : Favour::kSize;
    plan.dictionary = make_dictionary(samples, plan.favour);
    Compressor compressor(plan.dictionary, plan.favour);
    for (const Bytes& sample : samples) {
      plan.estimated_bytes += compressor.compress(sample).size() * used.size() / count;
    }
    plan.estimated_bytes += graph.class_numbers() * kRecordOverhead;
  }
  return plans;
}

}  // namespace solitaire
