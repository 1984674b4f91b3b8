#include "query/batch.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/system/cpu.hpp"

namespace solitaire {

Batch::Batch(const SetFile& file, const Midpoints& midpoints, std::span<const Pair> pairs,
             int max_moves)
    : file_(file), midpoints_(midpoints), pairs_(pairs), legs_(pairs.size()) {
  run_kernel([&] {
    constexpr std::size_t kLead = 32;
    std::array<std::array<const std::uint8_t*, 2>, kLead> addresses{};
    const auto find = [&](std::size_t index) {
      addresses[index % kLead] = {file.find_key(pairs[index].from), file.find_key(pairs[index].to)};
    };
    for_each_prepared(pairs.size(), kLead, find, [&](std::size_t index) {
      const auto [from, to] = addresses[index % kLead];
      legs_[index] = {file.read_key(from), file.read_key(to), max_moves};
    });
  });
}

void Batch::run_round() {
  found_.resize(legs_.size());
  midpoints_.find(legs_, found_);
}

void Batch::answer(std::span<bool> reachable) {
  run_round();
  std::ranges::transform(found_, reachable.begin(), [](Key key) { return key != Key::none(); });
}

void Batch::answer(std::span<std::optional<int>> distances) {
  std::vector<Key> midpoints(pairs_.size());
  shorten(distances, midpoints);
}

// Asks again with one move fewer until the sets part. Counting down beats halving the range,
// because most pairs within a limit are near it.
void Batch::shorten(std::span<std::optional<int>> distances, std::span<Key> midpoints) {
  std::ranges::fill(distances, std::nullopt);
  std::vector<std::size_t> owners(legs_.size());
  std::iota(owners.begin(), owners.end(), 0);
  while (!legs_.empty()) {
    run_round();
    std::size_t kept = 0;
    for (std::size_t index = 0; index < legs_.size(); ++index) {
      if (found_[index] == Key::none()) continue;
      const Leg leg = legs_[index];
      const std::size_t pair = owners[index];
      distances[pair] = leg.moves;
      midpoints[pair] = found_[index];
      if (leg.moves == 0) continue;
      owners[kept] = pair;
      legs_[kept++] = {leg.from, leg.to, leg.moves - 1};
    }
    legs_.resize(kept);
  }
}

// The midpoint of a shortest leg splits it into two shortest legs, so halving ends in single moves.
void Batch::answer(std::span<std::optional<Path>> paths) {
  std::vector<Leg> whole = legs_;
  std::vector<std::optional<int>> distances(pairs_.size());
  std::vector<Key> midpoints(pairs_.size());
  shorten(distances, midpoints);

  std::vector<Move*> places;  // For each leg, where its first move goes.
  found_.clear();
  for (std::size_t pair = 0; pair < pairs_.size(); ++pair) {
    paths[pair].reset();
    if (!distances[pair]) continue;
    const int moves = *distances[pair];
    Path& path = paths[pair].emplace(static_cast<std::size_t>(moves));
    if (moves == 0) continue;
    legs_.push_back({whole[pair].from, whole[pair].to, moves});
    found_.push_back(midpoints[pair]);
    places.push_back(path.data());
  }

  while (!legs_.empty()) {
    std::vector<Leg> halves;
    std::vector<Move*> half_places;
    const auto add_half = [&](Leg half, Move* place) {
      if (half.moves > 1) {
        halves.push_back(half);
        half_places.push_back(place);
      } else if (half.moves == 1) {
        *place = Move::between(file_.position_of(half.from), file_.position_of(half.to));
      }
    };
    for (std::size_t index = 0; index < legs_.size(); ++index) {
      const Leg leg = legs_[index];
      const Key midpoint = found_[index];
      file_.require_in_range(midpoint);
      add_half({leg.from, midpoint, leg.first_half()}, places[index]);
      add_half({midpoint, leg.to, leg.second_half()}, places[index] + leg.first_half());
    }
    legs_ = std::move(halves);
    places = std::move(half_places);
    run_round();
  }
}

}  // namespace solitaire
