// Prints a hash of each kind of result that must be the same, bit for bit, on every platform.
#include "hashes.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
    hashes::digests digests;
    hashes::solvers(digests);
    hashes::batch_solvers(digests);
    hashes::casts(digests);
    hashes::broad_phase(digests);
    hashes::replay(digests);

    hashes::digest whole;
    std::uint64_t numbers = 0;
    for (const auto& [name, hash] : digests) {
        std::printf("%016" PRIx64 " %8" PRIu64 " %s\n", hash.value, hash.numbers, name.c_str());
        whole.add(hash.value);
        numbers += hash.numbers;
    }
    std::printf("%016" PRIx64 " over %" PRIu64 " numbers\n", whole.value, numbers);
}
