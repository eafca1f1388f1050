// How a step holds up: under the tools, under churn, at ten times the size, and in awkward crowds.
#include "bare_loop.h"
#include "trial.h"

enum { NODES = 100000, TRIGGERS = 10000, LONG_RUN = 600, SHORT_RUN = 20, FEW_RUNS = 3 };

static void measure_tools(const char *what, Trial trial) {
    trial.steps = LONG_RUN; // Long enough to hold keyframes.
    trial.any_enters = true;
    Outcome exported = trial_run(trial);
    trial.with_tools = true;
    Outcome run = trial_run(trial);
    report_ratio(lt_intern("`lathe run` against the export, %s", what), run.time, exported.time,
                 "times", 1.25);
    report_ratio("  by the mean, which has the keyframes", run.mean, exported.mean, "times", 1.25);
}

static void report_time(const char *what, Spread time) {
    report_range(what, time.median, time.least, time.most, "ms", 0);
}

static void measure_churn(void) {
    Outcome churn = trial_run((Trial){"churn", NODES, .steps = LONG_RUN / 2});
    report_time("a step that replaces 1,000 of 100,000 nodes", churn.time);
    report_range("  the longest against the median", churn.spike.median, churn.spike.least,
                 churn.spike.most, "times", 2);
}

typedef struct {
    Outcome few, many;
} Growth;

static Growth run_tenfold(Trial trial) {
    trial.any_enters = true;
    Outcome few = trial_run(trial);
    trial.count *= 10;
    trial.steps = SHORT_RUN;
    return (Growth){few, trial_run(trial)};
}

static void report_growth(const char *what, Growth growth, double most) {
    report_ratio(lt_intern("ten times %s: time", what), growth.many.time, growth.few.time, "times",
                 most);
    report_ratio("  memory", growth.many.peak_bytes, growth.few.peak_bytes, "times", 13);
}

// A million nodes fit no cache, so a step may grow by as much as a bare loop over their bytes does.
static void measure_nodes(void) {
    Growth growth = run_tenfold((Trial){"update", .count = NODES});
    Spread few = growth.few.peak_bytes, many = growth.many.peak_bytes;
    double added = 9.0 * NODES, bytes = (many.median - few.median) / added;
    report_range("memory for a scripted node", bytes, (many.least - few.most) / added,
                 (many.most - few.least) / added, "bytes", 200);
    Spread bare_few = bare_loop_time(NODES, (size_t)bytes, false),
           bare_many = bare_loop_time(10 * NODES, (size_t)bytes, false);
    report_ratio("ten times a bare loop over 100,000 objects of that size", bare_many, bare_few,
                 "times", 0);
    report_growth("100,000 nodes", growth, MAX(13, bare_many.median / bare_few.median));
}

static Spread time_pile(int count) {
    long enters = (long)count * (count - 1);
    return trial_run((Trial){"pile", count, SHORT_RUN, .runs = FEW_RUNS, .enters = enters}).time;
}

static void measure_crowds(void) {
    Spread pile = time_pile(2000);
    report_time("2,000 triggers on one spot: two million overlaps", pile);
    report_ratio("  against a tenth of the overlaps", pile, time_pile(633), "times", 13);
    Spread apart = trial_run((Trial){"overlaps", TRIGGERS, .enters = 22174}).time;
    Spread aloof = trial_run((Trial){"aloof", TRIGGERS, .steps = SHORT_RUN}).time;
    Spread huge = trial_run((Trial){"huge", TRIGGERS, .enters = 22174 + TRIGGERS}).time;
    report_ratio("10,000 triggers on one spot, whose masks never meet, against as many spread out",
                 aloof, apart, "times", 2);
    report_ratio("  all inside one huge hitbox", huge, apart, "times", 2);
}

static void measure(void) {
    measure_tools("100,000 nodes", (Trial){"update", .count = NODES});
    measure_tools("10,000 triggers", (Trial){"overlaps", .count = TRIGGERS});
    measure_churn();
    report_target("calls for memory in 300 steps: 100,000 nodes",
                  trial_count_allocations("update", NODES), "", 0);
    report_target("  with 1,000 replaced in each", trial_count_allocations("churn", NODES), "", 0);
    report_target("  10,000 triggers", trial_count_allocations("overlaps", TRIGGERS), "", 0);
    measure_nodes();
    report_growth("10,000 triggers", run_tenfold((Trial){"overlaps", .count = TRIGGERS}), 13);
    report_growth("10,000 sprites",
                  run_tenfold((Trial){"sprites", 10000, SHORT_RUN, .runs = FEW_RUNS}), 13);
    report_growth("the scene of 10,000", run_tenfold((Trial){"load", .count = 10000}), 13);
    measure_crowds();
}

WORKLOAD(scale, "tools, churn, memory, ten times the size, and awkward crowds", measure)
