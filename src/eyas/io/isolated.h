#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace eyas {

/// A reader that believes what a file says of itself, run in a copy of this process. If it crashes,
/// or takes more time or memory than its input can explain, that is an InputError here.
class IsolatedReader {
 public:
  /// What the reader has in the copy. It starts with 2 s of processor time and 512 MB.
  class Outlet {
   public:
    /// Adds a second and 100 MB for each MB of input.
    void allow_for(uintmax_t input_bytes) const;

    /// Ends the limits, and hands over values that hold no pointers.
    template <class T>
    void send(const std::vector<T>& values) const {
      send_bytes(std::as_bytes(std::span(values)));
    }

   private:
    void send_bytes(std::span<const std::byte> bytes) const;
  };

  /// Only this thread is copied, so `read` must wait for no other.
  explicit IsolatedReader(const std::function<void(const Outlet&)>& read);
  ~IsolatedReader();
  IsolatedReader(const IsolatedReader&) = delete;
  IsolatedReader& operator=(const IsolatedReader&) = delete;

  /// What the reader sent next. Throws InputError, with its message, if it threw instead.
  template <class T>
  std::vector<T> receive() const {
    std::vector<T> values(next_size() / sizeof(T));
    fill(std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  size_t next_size() const;
  void fill(std::span<std::byte> bytes) const;

  int pipe_ = -1;
  int process_ = -1;
};

}  // namespace eyas
