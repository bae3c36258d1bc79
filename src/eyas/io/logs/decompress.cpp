#include "eyas/io/logs/decompress.h"

#include <array>
#include <climits>
#include <memory>
#include <new>
#include <span>

#include <bzlib.h>
#include <fmt/format.h>
#include <lz4frame.h>
#include <zstd.h>

#include "eyas/io/binary.h"

namespace eyas {
namespace {

using Write = std::function<void(std::string_view)>;

/// What one call of a library did.
struct Step {
  size_t read = 0;
  size_t written = 0;
  bool failed = false;
  bool finished = false;
};

void pump(std::string_view packed, const Write& write,
          const std::function<Step(std::string_view, std::span<char>)>& advance) {
  std::array<char, size_t(1) << 16U> piece;
  for (;;) {
    const Step step = advance(packed, piece);
    if (step.failed) throw DamagedData("compressed data is corrupt");
    write({piece.data(), step.written});
    packed.remove_prefix(step.read);
    if (step.finished || step.read + step.written == 0) return;
  }
}

void decompress_bz2(std::string_view packed, const Write& write) {
  bz_stream stream{};
  if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
  const std::unique_ptr<bz_stream, int (*)(bz_stream*)> owner(&stream, BZ2_bzDecompressEnd);
  pump(packed, write, [&](std::string_view in, std::span<char> out) {
    const size_t offered = std::min<size_t>(in.size(), UINT_MAX);
    stream.next_in = const_cast<char*>(in.data());
    stream.avail_in = offered;
    stream.next_out = out.data();
    stream.avail_out = out.size();
    const int status = BZ2_bzDecompress(&stream);
    return Step{offered - stream.avail_in, out.size() - stream.avail_out, status < 0,
                status == BZ_STREAM_END};
  });
}

void decompress_lz4(std::string_view packed, const Write& write) {
  LZ4F_dctx* context = nullptr;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION))) throw std::bad_alloc();
  const std::unique_ptr<LZ4F_dctx, size_t (*)(LZ4F_dctx*)> owner(context,
                                                                 LZ4F_freeDecompressionContext);
  pump(packed, write, [&](std::string_view in, std::span<char> out) {
    Step step{in.size(), out.size()};
    const size_t status = LZ4F_decompress(context, out.data(), &step.written,
                                          std::to_address(in.begin()), &step.read, nullptr);
    step.failed = LZ4F_isError(status);
    return step;
  });
}

void decompress_zstd(std::string_view packed, const Write& write) {
  // Making a context takes longer than decompressing a small message.
  thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);
  pump(packed, write, [&](std::string_view in, std::span<char> out) {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const size_t status = ZSTD_decompressStream(context.get(), &output, &input);
    return Step{input.pos, output.pos, ZSTD_isError(status) != 0};
  });
}

}  // namespace

Compression compression_named(std::string_view name) {
  if (name.empty() || name == "none") return Compression::none;
  if (name == "bz2") return Compression::bz2;
  if (name == "lz4") return Compression::lz4;
  if (name == "zstd") return Compression::zstd;
  throw DamagedData(fmt::format("unknown compression {:?}", name.substr(0, 20)));
}

void decompress(Compression compression, std::string_view packed, const Write& write) {
  switch (compression) {
    case Compression::none:
      return write(packed);
    case Compression::bz2:
      return decompress_bz2(packed, write);
    case Compression::lz4:
      return decompress_lz4(packed, write);
    case Compression::zstd:
      return decompress_zstd(packed, write);
  }
}

}  // namespace eyas
