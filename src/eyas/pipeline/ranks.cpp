#include "eyas/pipeline/ranks.h"

#include <atomic>

#include <nlohmann/json.hpp>

namespace eyas {
namespace {

/// Null while they are at work. Like its threads, the ranks belong to the whole process.
std::atomic<Ranks*> idle_ranks = nullptr;

/// Unlike JSON's text, CBOR carries any bytes and any number.
std::string encode(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

/// Ranks that are still at work after a failure are not waited for, but left to be stopped.
void dismiss_idle_ranks() {
  if (Ranks* ranks = idle_ranks.exchange(nullptr)) {
    ranks->broadcast("");
    ranks->part();
  }
}

}  // namespace

void lead(Ranks& ranks, const std::function<void()>& command) {
  idle_ranks = &ranks;
  try {
    command();
  } catch (...) {
    dismiss_idle_ranks();
    throw;
  }
  dismiss_idle_ranks();
}

void follow(Ranks& ranks, const std::function<Json(const Json& order, Share)>& carry_out) {
  for (std::string order = ranks.broadcast(""); !order.empty(); order = ranks.broadcast("")) {
    ranks.gather(encode(carry_out(Json::from_cbor(order), ranks.share())));
  }
  ranks.part();
}

std::vector<Json> share_out(const Json& order, const std::function<Json(Share)>& own) {
  Ranks* ranks = idle_ranks.exchange(nullptr);
  if (ranks == nullptr) return std::vector(1, own({}));
  ranks->broadcast(encode(order));
  std::vector<Json> results;
  for (const std::string& result : ranks->gather(encode(own(ranks->share())))) {
    results.push_back(Json::from_cbor(result));
  }
  idle_ranks = ranks;
  return results;
}

}  // namespace eyas
