// Runs the rows through Google Benchmark, and prints the table.
#include "row.hpp"
#include "table.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <limits>
#include <map>
#include <string_view>
#include <utility>

namespace bench {
namespace {

// The sides take turns in short rounds, and each keeps its best, so that a noisy moment cannot
// favour one of them.
struct effort {
    int rounds;
    double seconds_a_round;
};
constexpr effort thorough{7, 0.01};
constexpr effort brief{5, 0.0003};
constexpr double long_pass_ns = 2e7; ///< Passes this long get two rounds of the survey.

/// A debug build has this one target, whatever the row.
constexpr target within_twice{0.5};

struct options {
    std::string filter;
    std::string save;              ///< A file for the rows, in place of the table.
    std::string beside;            ///< The saved rows of the default build.
    std::vector<std::string> with; ///< Saved rows to add to the table.
    std::string debug;             ///< In a debug build, its flag.
    bool strict = false;
    bool timed = true;
    bool survey = false;
};

struct row {
    std::string name;
    target goal;
    std::function<contest()> prepare; ///< Empty for a mean.
    std::vector<std::string> mean_of;
};

std::vector<row>& registry() {
    static std::vector<row> rows;
    return rows;
}

class best_times : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context&) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            const double ns = run.GetAdjustedRealTime();
            double& best = best_.try_emplace(run.run_name.function_name, ns).first->second;
            best = std::min(best, ns);
        }
    }
    [[nodiscard]] double of(std::size_t side) const { return best_.at(std::to_string(side)); }

private:
    std::map<std::string, double> best_;
};

void time_passes(benchmark::State& state, const contender* side) {
    while (state.KeepRunning()) {
        if (side->before) {
            side->before();
            const auto start = std::chrono::steady_clock::now();
            side->pass();
            const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
            state.SetIterationTime(took.count());
        } else {
            side->pass();
        }
        benchmark::ClobberMemory();
    }
}

measured measure(const row& entry, const contest& game, const options& chosen) {
    measured out{entry.name, entry.goal};
    out.same_answers = game.same_answers();
    if (!chosen.timed) return out;
    const auto [rounds, seconds_a_round] = chosen.survey ? brief : thorough;

    std::vector<contender> sides{game.ours};
    sides.insert(sides.end(), game.baselines.begin(), game.baselines.end());
    if (game.floor) sides.push_back({"floor", game.floor});
    for (std::size_t i = 0; i < sides.size(); ++i) {
        auto* timing =
            benchmark::RegisterBenchmark(std::to_string(i).c_str(), time_passes, &sides[i]);
        timing->MinTime(seconds_a_round);
        sides[i].before ? timing->UseManualTime() : timing->UseRealTime();
    }
    best_times best;
    for (int round = 0; round < rounds; ++round) {
        benchmark::RunSpecifiedBenchmarks(&best);
        if (chosen.survey && round > 0 && best.of(0) + best.of(1) > long_pass_ns) break;
    }
    benchmark::ClearRegisteredBenchmarks();

    const auto per_item = [&](std::size_t side) {
        return best.of(side) / static_cast<double>(game.items);
    };
    out.ours = per_item(0);
    out.baseline = std::numeric_limits<double>::max();
    for (std::size_t i = 1; i <= game.baselines.size(); ++i) {
        if (per_item(i) >= out.baseline) continue;
        out.baseline = per_item(i);
        out.baseline_name = sides[i].name;
    }
    if (game.floor) out.floor = per_item(sides.size() - 1);
    out.ratio = out.baseline / out.ours;
    return out;
}

void add_mean_if_complete(const row& entry, std::vector<measured>& done) {
    double log_sum = 0;
    for (const std::string& name : entry.mean_of) {
        const auto part = std::find_if(done.begin(), done.end(),
                                       [&](const measured& each) { return each.name == name; });
        if (part == done.end()) return;
        log_sum += std::log(part->ratio);
    }
    done.push_back(
        {entry.name, entry.goal, std::exp(log_sum / static_cast<double>(entry.mean_of.size()))});
}

constexpr const char* usage =
    "usage: bench/run [--strict] [FILTER]\n"
    "  FILTER          run only the rows whose name contains this text\n"
    "  --strict        fail when a row misses its target or its answers differ\n"
    "  --answers-only  compare the answers, and time nothing\n"
    "  --survey        time briefly, and list the worst gaps first\n";

int run(const options& chosen) {
    std::vector<measured> done;
    for (row& entry : registry()) {
        if (!chosen.debug.empty()) {
            entry.name += ", " + chosen.debug;
            entry.goal = within_twice;
        }
        if (!entry.prepare) {
            if (chosen.timed) add_mean_if_complete(entry, done);
        } else if (entry.name.find(chosen.filter) != std::string::npos) {
            if (!chosen.survey) std::cerr << "[" << done.size() + 1 << "] " << entry.name << '\n';
            const contest game = entry.prepare();
            if (game.baselines.empty()) {
                std::cerr << "    skipped: its peers are not installed\n";
                continue;
            }
            done.push_back(measure(entry, game, chosen));
            if (!done.back().same_answers)
                std::cerr << "    its answers differ from the baseline's\n";
        }
    }
    if (!chosen.save.empty()) save_rows(done, chosen.save);
    for (const std::string& path : chosen.with) {
        const std::vector<measured> saved = load_rows(path);
        done.insert(done.end(), saved.begin(), saved.end());
    }
    if (done.empty() && chosen.save.empty()) {
        std::cerr << "No row that can run has a name with \"" << chosen.filter << "\".\n";
        return 2;
    }
    const auto wrong = std::count_if(done.begin(), done.end(),
                                     [](const measured& each) { return !each.same_answers; });
    if (!chosen.timed) return wrong == 0 ? 0 : 1;
    if (!chosen.save.empty()) return chosen.strict && wrong != 0 ? 1 : 0;
    if (chosen.survey) std::stable_sort(done.begin(), done.end(), is_worse);
    const auto missed = std::count_if(done.begin(), done.end(),
                                      [](const measured& each) { return !each.meets_target(); });
    print_table(done, load_rows(chosen.beside));
    std::cout << done.size() << " rows: " << missed << " missed their target, " << wrong
              << " gave other answers than the baseline.\n";
    return chosen.strict && missed + wrong != 0 ? 1 : 0;
}

} // namespace

bool add_row(std::string name, target goal, std::function<contest()> prepare) {
    registry().push_back({std::move(name), goal, std::move(prepare), {}});
    return true;
}

bool add_mean(std::string name, double least_ratio, std::vector<std::string> rows) {
    registry().push_back({std::move(name), {least_ratio}, {}, std::move(rows)});
    return true;
}

} // namespace bench

int main(int argc, char** argv) {
    bench::options chosen;
    for (int i = 1; i < argc; ++i) {
        const std::string_view argument = argv[i];
        if (argument == "--strict") {
            chosen.strict = true;
        } else if (argument == "--answers-only") {
            chosen.timed = false;
        } else if (argument == "--survey") {
            chosen.survey = true;
        } else if (argument == "--saved-only") {
            bench::registry().clear();
        } else if (argument == "--debug" && i + 1 < argc) {
            chosen.debug = argv[++i];
        } else if (argument == "--with" && i + 1 < argc) {
            chosen.with.emplace_back(argv[++i]);
        } else if (argument == "--save" && i + 1 < argc) {
            chosen.save = argv[++i];
        } else if (argument == "--beside" && i + 1 < argc) {
            chosen.beside = argv[++i];
        } else if (argument.substr(0, 1) != "-" && chosen.filter.empty()) {
            chosen.filter = argument;
        } else if (argument == "--help") {
            std::cout << bench::usage;
            return 0;
        } else {
            std::cerr << "Unexpected argument \"" << argument << "\".\n" << bench::usage;
            return 2;
        }
    }
    int no_arguments = 1;
    benchmark::Initialize(&no_arguments, argv);
    return bench::run(chosen);
}
