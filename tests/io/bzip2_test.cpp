#include "eyas/io/logs/bzip2.h"

#include <bzlib.h>

#include "io/mutation.h"
#include "support/support.h"

namespace eyas {
namespace {

/// By libbz2, in blocks of 100 kB.
std::string compressed(std::string text) {
  std::string packed(text.size() * 2 + 1000, '\0');
  auto size = unsigned(packed.size());
  EXPECT_EQ(BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), text.size(), 1, 0, 0),
            BZ_OK);
  return packed.substr(0, size);
}

std::string decompressed(std::string_view packed) {
  std::string text;
  decompress_bzip2(packed, [&](std::string_view block) { text += block; });
  return text;
}

/// Bytes of very uneven frequency, so that some get long codes, in runs of up to `longest_run`.
std::string noise(size_t size, uint64_t longest_run) {
  Random random(size, Purpose::evaluation, longest_run);
  std::string text;
  while (text.size() < size)
    text.append(1 + random.below(longest_run),
                char(int(random.log_uniform(1, 4)) * random.below(1 + random.below(86))));
  return text;
}

TEST(Bzip2, UndoesLibbz2) {
  std::vector<std::string> texts{
      "", "a", "aaaa", "aaaaa", "baaaa", std::string(1'000'000, '\0'), noise(250'000, 1)};
  for (const size_t period : {2, 3, 1024, 1500}) {
    texts.emplace_back();
    for (int i = 0; i < 4; ++i) texts.back() += noise(period, 1);
  }
  for (size_t size = 1; size < 50'000; size += size / 3 + 1) {
    for (const uint64_t run : {1, 6, 300}) texts.push_back(noise(size, run));
  }
  for (const std::string& text : texts)
    EXPECT_TRUE(decompressed(compressed(text)) == text) << text.size();
}

TEST(Bzip2, GivesTheWholeBlocksOfAStreamThatIsCutOff) {
  const std::string text = noise(150'000, 1);
  const std::string packed = compressed(text);
  const std::string part = decompressed(packed.substr(0, packed.size() - 100));
  EXPECT_NEAR(part.size(), 100'000, 100);
  EXPECT_TRUE(text.starts_with(part));
}

TEST(Bzip2, NeverGivesWrongBytes) {
  const std::string text = noise(600, 5);
  const std::string packed = compressed(text);
  for (int index = 0; index < 1000; ++index) {
    std::string result;
    refusal([&] { result = decompressed(mutated(packed, index)); });
    EXPECT_TRUE(result.empty() || result == text) << index;
  }
}

}  // namespace
}  // namespace eyas
