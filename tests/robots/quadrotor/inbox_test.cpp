#include "eyas/robots/quadrotor/airsim/inbox.h"

#include <nlohmann/json.hpp>

#include "io/mutation.h"
#include "support/support.h"

namespace eyas::quadrotor {
namespace {

Json random_value(Random& random, int depth) {
  const auto word = [&] { return std::string(random.below(40), char('a' + random.below(26))); };
  const uint64_t kind = random.below(depth > 0 ? 7 : 5);
  Json value = Json{nullptr,
                    random.chance(0.5),
                    int64_t(random.bits()) / (1LL << random.below(63)),
                    random.symmetric(1e6),
                    word(),
                    Json::array(),
                    Json::object()}[kind];
  for (uint64_t count = random.below(6); value.is_structured() && count > 0; --count) {
    const Json item = random_value(random, depth - 1);
    (value.is_array() ? value.emplace_back() : value[word()]) = item;
  }
  return value;
}

/// What comes out when `stream` arrives in pieces of random lengths, up to the first fault.
Json received(std::string_view stream, Random& random) {
  Inbox inbox(1 << 16, 100);
  Json messages = Json::array();
  try {
    while (!stream.empty()) {
      const size_t count = stream.copy(inbox.room().data(), 1 + random.below(50));
      inbox.filled(count);
      stream.remove_prefix(count);
      while (const std::optional<Json> message = inbox.next()) messages.push_back(*message);
    }
  } catch (const std::exception&) {
    messages.push_back("refused");
  }
  return messages;
}

TEST(Inbox, GivesBackAnyMessagesHoweverTheyArriveAndSurvivesCorruption) {
  Random random(0, Purpose::evaluation);
  for (int index = 0; index < 300; ++index) {
    Json messages = Json::array();
    std::string stream;
    for (int i = 0; i < 4; ++i)
      Json::to_msgpack(messages.emplace_back(random_value(random, 4)), stream);
    EXPECT_EQ(received(stream, random), messages);
    stream = mutated(stream, index);
    EXPECT_EQ(Json::to_msgpack(received(stream, random)),
              Json::to_msgpack(received(stream, random)));
  }
}

TEST(Inbox, RefusesWhatIsTooDeepTooLongOrTooLarge) {
  Random random(0, Purpose::evaluation);
  for (const std::string& stream : {std::string(1000, '\x91'), std::string("\xDD\xFF\xFF\xFF\xFF"),
                                    "\xDB\xFF\xFF\xFF\xFF" + std::string(1 << 17, 'a')}) {
    EXPECT_EQ(received(stream, random), Json::array({"refused"}));
  }
}

}  // namespace
}  // namespace eyas::quadrotor
