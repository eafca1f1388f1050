// How a step holds up: under the tools, under churn, at ten times the size, and in awkward crowds.
#include "trial.h"

enum { NODES = 100000, TRIGGERS = 10000, LONG_RUN = 600, SHORT_RUN = 20 };

static void measure_tools(const char *what, Trial trial) {
    trial.steps = LONG_RUN; // Long enough to hold keyframes.
    trial.any_enters = true;
    Outcome exported = trial_run(trial);
    trial.with_tools = true;
    Outcome run = trial_run(trial);
    report_target(lt_intern("`lathe run` against the export, %s", what),
                  run.median / exported.median, "times", 1.25);
    report_target("  by the mean, which has the keyframes", run.mean / exported.mean, "times",
                  1.25);
}

static void measure_churn(void) {
    Outcome churn = trial_run((Trial){"churn", NODES, .steps = LONG_RUN / 2});
    report_figure("a step that replaces 1,000 of 100,000 nodes", churn.median, "ms");
    report_target("  the longest against the median", churn.spike, "times", 2);
}

// Gives the bytes that each added node costs.
static double measure_growth(const char *what, Trial trial) {
    trial.any_enters = true;
    Outcome few = trial_run(trial);
    trial.count *= 10;
    trial.steps = SHORT_RUN;
    Outcome many = trial_run(trial);
    report_target(lt_intern("ten times %s: time", what), many.median / few.median, "times", 13);
    report_target("  memory", many.peak_bytes / few.peak_bytes, "times", 13);
    return (many.peak_bytes - few.peak_bytes) / (trial.count * 0.9);
}

static double time_pile(int count) {
    long enters = (long)count * (count - 1);
    return trial_run((Trial){"pile", count, SHORT_RUN, .runs = 1, .enters = enters}).median;
}

static void measure_crowds(void) {
    double pile = time_pile(2000);
    report_figure("2,000 triggers on one spot: two million overlaps", pile, "ms");
    report_target("  against a tenth of the overlaps", pile / time_pile(633), "times", 13);
    double spread = trial_run((Trial){"overlaps", TRIGGERS, .enters = 22174}).median;
    double aloof = trial_run((Trial){"aloof", TRIGGERS, SHORT_RUN, .runs = 1}).median;
    double huge = trial_run((Trial){"huge", TRIGGERS, .enters = 22174 + TRIGGERS}).median;
    report_figure("10,000 triggers, spread out", spread, "ms");
    report_target("  on one spot, with masks that never meet", aloof / spread, "times", 2);
    report_target("  all inside one huge hitbox", huge / spread, "times", 2);
}

static void measure(void) {
    measure_tools("100,000 nodes", (Trial){"update", .count = NODES});
    measure_tools("10,000 triggers", (Trial){"overlaps", .count = TRIGGERS});
    measure_churn();
    report_target("calls for memory in 300 steps: 100,000 nodes",
                  trial_count_allocations("update", NODES), "", 0);
    report_target("  with 1,000 replaced in each", trial_count_allocations("churn", NODES), "", 0);
    report_target("  10,000 triggers", trial_count_allocations("overlaps", TRIGGERS), "", 0);
    double bytes = measure_growth("100,000 nodes", (Trial){"update", .count = NODES});
    measure_growth("10,000 triggers", (Trial){"overlaps", .count = TRIGGERS});
    measure_growth("10,000 sprites", (Trial){"sprites", 10000, SHORT_RUN, .runs = 1});
    measure_growth("the scene of 10,000", (Trial){"load", .count = 10000});
    report_target("memory for a scripted node", bytes, "bytes", 200);
    measure_crowds();
}

WORKLOAD(scale, "tools, churn, memory, ten times the size, and awkward crowds", measure)
