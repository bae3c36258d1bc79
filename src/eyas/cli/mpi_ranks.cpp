#include "eyas/cli/mpi_ranks.h"

#include <chrono>
#include <cstdlib>
#include <numeric>
#include <thread>

#include <mpi.h>

namespace eyas {
namespace {

/// MPI's own waits spin, which would take a core from the leader while it trains.
void sleep_until_all_arrive() {
  MPI_Request barrier{};
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  for (int arrived = 0; arrived == 0; MPI_Test(&barrier, &arrived, MPI_STATUS_IGNORE)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

/// No status is checked, since on any error MPI itself prints the cause and stops all ranks.
class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &share_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &share_.ranks);
  }

  Share share() const override { return share_; }

  std::string broadcast(std::string bytes) override {
    sleep_until_all_arrive();
    int size = int(bytes.size());
    MPI_Bcast(&size, 1, MPI_INT, 0, MPI_COMM_WORLD);
    bytes.resize(size);
    MPI_Bcast(bytes.data(), size, MPI_BYTE, 0, MPI_COMM_WORLD);
    return bytes;
  }

  std::vector<std::string> gather(const std::string& bytes) override {
    sleep_until_all_arrive();
    const int size = int(bytes.size());
    std::vector<int> sizes(share_.ranks);
    MPI_Gather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0, MPI_COMM_WORLD);
    std::vector<int> starts(share_.ranks);
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    std::string all(starts.back() + sizes.back(), '\0');
    MPI_Gatherv(bytes.data(), size, MPI_BYTE, all.data(), sizes.data(), starts.data(), MPI_BYTE, 0,
                MPI_COMM_WORLD);
    std::vector<std::string> parts(share_.ranks);
    for (size_t rank = 0; rank < parts.size(); ++rank) {
      parts[rank] = all.substr(starts[rank], sizes[rank]);
    }
    return parts;
  }

  void part() override { MPI_Finalize(); }

 private:
  Share share_;
};

}  // namespace

std::unique_ptr<Ranks> join_mpi_ranks() {
  if (std::getenv("PMIX_RANK") == nullptr) return nullptr;
  return std::make_unique<MpiRanks>();
}

}  // namespace eyas
