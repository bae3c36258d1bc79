#include "eyas/cli/mpi_ranks.h"

#include <chrono>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <thread>

#include <dlfcn.h>
#include <mpi.h>

namespace eyas {
namespace {

/// Open MPI is loaded only under its launcher. Linked, it would more than double the time that
/// every command takes to start, since the UCX under it spins while it patches `mmap`.
template <class Pointer>
Pointer find_in_mpi(const char* name) {
  static void* const library = dlopen(EYAS_MPI_LIBRARY, RTLD_NOW | RTLD_GLOBAL);
  void* symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol == nullptr)
    throw std::runtime_error(std::string("cannot load Open MPI: ") + dlerror());
  return reinterpret_cast<Pointer>(symbol);
}

#define EYAS_MPI(function) find_in_mpi<decltype(&(function))>(#function)

MPI_Comm world() { return find_in_mpi<MPI_Comm>("ompi_mpi_comm_world"); }
MPI_Datatype integers() { return find_in_mpi<MPI_Datatype>("ompi_mpi_int"); }
MPI_Datatype octets() { return find_in_mpi<MPI_Datatype>("ompi_mpi_byte"); }

/// MPI's own waits spin, which would take a core from the leader while it trains.
void sleep_until_all_arrive() {
  MPI_Request barrier{};
  EYAS_MPI(MPI_Ibarrier)(world(), &barrier);
  for (int arrived = 0; arrived == 0; EYAS_MPI(MPI_Test)(&barrier, &arrived, MPI_STATUS_IGNORE)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

/// No status is checked, since on any error MPI itself prints the cause and stops all ranks.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    EYAS_MPI(MPI_Init_thread)(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    EYAS_MPI(MPI_Comm_rank)(world(), &share_.rank);
    EYAS_MPI(MPI_Comm_size)(world(), &share_.ranks);
  }

  Share share() const override { return share_; }

  std::string broadcast(std::string bytes) override {
    sleep_until_all_arrive();
    int size = int(bytes.size());
    EYAS_MPI(MPI_Bcast)(&size, 1, integers(), 0, world());
    bytes.resize(size);
    EYAS_MPI(MPI_Bcast)(bytes.data(), size, octets(), 0, world());
    return bytes;
  }

  std::vector<std::string> gather(const std::string& bytes) override {
    sleep_until_all_arrive();
    const int size = int(bytes.size());
    std::vector<int> sizes(share_.ranks);
    EYAS_MPI(MPI_Gather)(&size, 1, integers(), sizes.data(), 1, integers(), 0, world());
    std::vector<int> starts(share_.ranks);
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    std::string all(starts.back() + sizes.back(), '\0');
    EYAS_MPI(MPI_Gatherv)(bytes.data(), size, octets(), all.data(), sizes.data(), starts.data(),
                          octets(), 0, world());
    std::vector<std::string> parts(share_.ranks);
    for (size_t rank = 0; rank < parts.size(); ++rank) {
      parts[rank] = all.substr(starts[rank], sizes[rank]);
    }
    return parts;
  }

  void part() override { EYAS_MPI(MPI_Finalize)(); }

 private:
  Share share_;
};

}  // namespace

std::unique_ptr<Ranks> join_mpi_ranks() {
  if (std::getenv("PMIX_RANK") == nullptr) return nullptr;
  // UCX takes half a second to hook `mmap`, which only serves large messages on InfiniBand.
  setenv("UCX_MEM_EVENTS", "no", /*overwrite=*/0);
  return std::make_unique<MpiRanks>();
}

}  // namespace eyas
