#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace eyas {

/// The user gave something that cannot be used. The message names the file, place and cause.
/// The program exits with status 2 on this error, and with 1 on any other.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] inline void abort_on_invariant(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
  std::abort();
}

}  // namespace eyas

/// Aborts on a fault in Eyas itself. Never used to check input.
#define EYAS_ASSERT(condition) \
  ((condition) ? void() : ::eyas::abort_on_invariant(#condition, __FILE__, __LINE__))
