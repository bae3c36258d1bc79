#include "eyas/io/logs/bzip2.h"

#include <string>
#include <utility>

#include "eyas/io/binary.h"
#include "eyas/io/logs/burrows_wheeler.h"

namespace eyas {
namespace {

constexpr uint32_t max_block_size = 900'000;
constexpr uint32_t max_code_bits = 20;
constexpr uint32_t symbols_per_group = 50;

[[noreturn]] void fail() { throw DamagedData("compressed data is corrupt"); }

inline void require(bool sound) {
  if (!sound) fail();
}

/// Most significant bit first. Past the end it gives zeros, and `overrun` tells.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) { skip(0); }

  bool overrun() const { return 8 * loaded_ - held_ > 8 * bytes_.size(); }

  uint32_t peek() const { return window_ >> 32U; }

  /// At most 32 bits.
  void skip(uint32_t count) {
    window_ <<= count;
    held_ -= count;
    if (held_ >= 32) return;
    window_ |= next_word() << (32 - held_);
    held_ += 32;
    loaded_ += 4;
  }

  /// From 1 to 24 bits.
  uint32_t read(uint32_t count) {
    const uint32_t bits = peek() >> (32 - count);
    skip(count);
    return bits;
  }

 private:
  uint64_t next_word() const {
    uint64_t word = 0;
#pragma GCC unroll 4
    for (size_t at = loaded_; at != loaded_ + 4; ++at)
      word = word << 8U | (at < bytes_.size() ? uint8_t(bytes_[at]) : 0);
    return word;
  }

  std::string_view bytes_;
  size_t loaded_ = 0;  ///< Bytes that have entered the window.
  uint64_t window_ = 0;
  uint32_t held_ = 0;  ///< Bits at the top of the window.
};

/// A canonical Huffman code. Short codes are looked up, and long ones found by their length.
class HuffmanCode {
 public:
  HuffmanCode(BitReader& bits, size_t symbol_count) {
    uint32_t length = bits.read(5);
    for (size_t symbol = 0; symbol < symbol_count; ++symbol) {
      while (bits.read(1) == 1) length += bits.read(1) == 0 ? 1 : -1;
      require(length >= 1 && length <= max_code_bits);
      by_length_[length].push_back(symbol);
    }
    uint32_t code = 0;  // Padded to the longest length.
    for (length = 1; length <= max_code_bits; ++length) {
      first_codes_[length] = code;
      for (const uint16_t symbol : by_length_[length]) {
        const uint32_t next = code + (1U << (max_code_bits - length));
        require(next <= 1U << max_code_bits);
        constexpr uint32_t shift = max_code_bits - table_bits;
        if (length <= table_bits) {
          std::fill(table_.begin() + (code >> shift), table_.begin() + (next >> shift),
                    Entry{symbol, uint16_t(length)});
        }
        code = next;
      }
    }
  }

  uint32_t decode(BitReader& bits) const {
    const uint32_t word = bits.peek();
    Entry entry = table_[word >> (32 - table_bits)];
    if (entry.length == 0) [[unlikely]]
      entry = find_long(word >> (32 - max_code_bits));
    bits.skip(entry.length);
    return entry.symbol;
  }

 private:
  static constexpr uint32_t table_bits = 11;

  struct Entry {
    uint16_t symbol;
    uint16_t length;
  };

  Entry find_long(uint32_t code) const {
    for (uint16_t length = table_bits + 1;; ++length) {
      require(length <= max_code_bits);
      const uint32_t rank = (code - first_codes_[length]) >> (max_code_bits - length);
      if (rank < by_length_[length].size()) return {by_length_[length][rank], length};
    }
  }

  std::array<Entry, 1U << table_bits> table_{};
  std::array<uint32_t, max_code_bits + 1> first_codes_{};
  std::array<std::vector<uint16_t>, max_code_bits + 1> by_length_;
};

/// A list of bytes in which each use brings one to the front.
class RecentBytes {
 public:
  explicit RecentBytes(std::span<const uint8_t> bytes) { std::ranges::copy(bytes, bytes_.begin()); }

  uint8_t front() const { return bytes_[0]; }

  uint8_t use(size_t rank) {
    const uint8_t byte = bytes_[rank];
    std::memmove(&bytes_[1], &bytes_[0], rank);
    return bytes_[0] = byte;
  }

 private:
  alignas(64) std::array<uint8_t, 256> bytes_{};
};

std::vector<uint8_t> read_alphabet(BitReader& bits) {
  std::vector<uint8_t> alphabet;
  const uint32_t ranges = bits.read(16);
  for (uint32_t byte = 0; byte < 256; ++byte) {
    if ((ranges & 0x8000U >> byte / 16) != 0 && bits.read(1) == 1) alphabet.push_back(byte);
  }
  require(!alphabet.empty());
  return alphabet;
}

/// Which code each group of symbols uses.
std::vector<uint8_t> read_selectors(BitReader& bits, uint32_t code_count) {
  RecentBytes recent(std::array<uint8_t, 8>{0, 1, 2, 3, 4, 5, 6, 7});
  std::vector<uint8_t> selectors(bits.read(15));
  for (uint8_t& selector : selectors) {
    const uint32_t rank = std::countl_one(bits.peek());
    require(rank < code_count);
    bits.skip(rank + 1);
    selector = recent.use(rank);
  }
  return selectors;
}

/// Decodes the symbols of a block into the start of `column`, and returns that part.
std::span<uint8_t> read_last_column(BitReader& bits, std::span<uint8_t> column) {
  const std::vector<uint8_t> alphabet = read_alphabet(bits);
  RecentBytes recent(alphabet);
  const uint32_t code_count = bits.read(3);
  const std::vector<uint8_t> selectors = read_selectors(bits, code_count);
  std::vector<HuffmanCode> codes;
  while (codes.size() < code_count) codes.emplace_back(bits, alphabet.size() + 2);

  size_t size = 0;
  size_t run_weight = 1;
  for (const uint8_t selector : selectors) {
    const HuffmanCode& code = codes[selector];
    for (uint32_t i = 0; i < symbols_per_group; ++i) {
      const uint32_t symbol = code.decode(bits);
      if (symbol > alphabet.size()) return column.first(size);
      // Symbols 0 and 1 are the digits 1 and 2 of a count of repeats in base 2.
      const size_t count = symbol < 2 ? run_weight << symbol : 1;
      require(size + count <= column.size());
      if (symbol < 2) {
        std::fill_n(&column[size], count, recent.front());
        run_weight *= 2;
      } else {
        column[size] = recent.use(symbol - 1);
        run_weight = 1;
      }
      size += count;
    }
  }
  fail();
}

/// After four equal bytes comes the count of further ones.
void expand_runs(std::span<const uint8_t> block, std::string& text) {
  const char* const bytes = reinterpret_cast<const char*>(block.data());
  text.clear();
  size_t copied = 0;
  for (size_t at = 0; at + 4 < block.size();) {
    const auto four = load<uint32_t>(bytes + at);
    if (four != std::rotl(four, 8)) {
      ++at;
      continue;
    }
    text.append(bytes + copied, at + 4 - copied).append(block[at + 4], bytes[at]);
    copied = at += 5;
  }
  text.append(bytes + copied, block.size() - copied);
}

/// CRC-32 with the most significant bit first, which zlib does not offer. Eight bytes at a time.
uint32_t checksum_of(std::string_view text) {
  static constexpr auto tables = [] {
    std::array<std::array<uint32_t, 256>, 8> result{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
      uint32_t sum = byte << 24U;
      for (auto& table : result) {
        for (int bit = 0; bit < 8; ++bit) sum = sum << 1U ^ (sum >> 31U) * 0x04C11DB7U;
        table[byte] = sum;
      }
    }
    return result;
  }();
  uint32_t sum = UINT32_MAX;
  for (; text.size() >= 8; text.remove_prefix(8)) {
    const uint32_t before = std::exchange(sum, 0);
#pragma GCC unroll 8
    for (uint32_t i = 0; i < 8; ++i)
      sum ^= tables[7 - i][uint8_t(text[i] ^ (i < 4 ? before >> (24 - 8 * i) : 0))];
  }
  for (const uint8_t byte : text) sum = sum << 8U ^ tables[0][sum >> 24U ^ byte];
  return ~sum;
}

}  // namespace

void decompress_bzip2(std::string_view packed, const std::function<void(std::string_view)>& write) {
  constexpr std::array<uint32_t, 2> block_magic{0x314159, 0x265359};
  constexpr std::array<uint32_t, 2> end_magic{0x177245, 0x385090};
  // A bag is many short streams, which share this scratch memory.
  thread_local std::vector<uint8_t> column(max_block_size);
  thread_local InverseBurrowsWheeler inverse;
  thread_local std::string text;
  BitReader bits(packed);
  try {
    require(bits.read(24) == 0x425A68);  // "BZh", and then the largest size of block.
    bits.skip(8);
    for (std::array<uint32_t, 2> magic{}; (magic = {bits.read(24), bits.read(24)}) != end_magic;) {
      const uint32_t checksum_high = bits.read(16);
      const uint32_t checksum = checksum_high << 16U | bits.read(16);
      require(magic == block_magic && bits.read(1) == 0);
      const uint32_t origin = bits.read(24);
      const std::span<uint8_t> block = read_last_column(bits, column);
      require(origin < block.size());
      inverse.apply(block, origin);
      expand_runs(block, text);
      require(checksum_of(text) == checksum);
      write(text);
    }
  } catch (const DamagedData&) {
    if (!bits.overrun()) throw;
  }
}

}  // namespace eyas
