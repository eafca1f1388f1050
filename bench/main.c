// Runs the workloads that are named, or all, and prints their figures. A missed target is a figure
// like any other: the status is 1 only if something could not be measured. They are also
// left in build/bench/figures, a file for each workload, for tools/performance_page.py.
#include "bench.h"

#include "tools/project/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static VEC(Workload) workloads;
static GString *figures; // Of the running workload: a line for each, with tabs between its parts.

void workload_add(Workload workload) {
    vec_push(workloads, workload);
}

static int compare_samples(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

double samples_median(Samples *samples) {
    vec_sort(*samples, compare_samples);
    return (samples->items[(samples->count - 1) / 2] + samples->items[samples->count / 2]) / 2;
}

double samples_most(Samples *samples) {
    vec_sort(*samples, compare_samples);
    return samples->items[samples->count - 1];
}

double samples_mean(const Samples *samples) {
    double sum = 0;
    VEC_EACH (*samples, sample) {
        sum += *sample;
    }
    return sum / samples->count;
}

static double milliseconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

double milliseconds_now(void) {
    return milliseconds_on(CLOCK_MONOTONIC);
}

double milliseconds_worked(void) {
    return milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static void print_value(const char *what, double value, const char *unit) {
    int decimals = value == floor(value) ? 0 : fabs(value) < 10 ? 2 : 1;
    int width = 52 + (int)(strlen(what) - g_utf8_strlen(what, -1));
    printf("  %-*s %8.*f %-5s", width, what, decimals, value, unit);
}

void report_figure(const char *what, double value, const char *unit) {
    print_value(what, value, unit);
    printf("\n");
    g_string_append_printf(figures, "figure\t%s\t%f\t%s\t\n", what, value, unit);
}

void report_target(const char *what, double value, const char *unit, double most) {
    print_value(what, value, unit);
    printf(" at most %-5g %s\n", most, value <= most ? "met" : "MISSED");
    g_string_append_printf(figures, "figure\t%s\t%f\t%s\t%g\n", what, value, unit, most);
}

void report_range(const char *what, double median, double low, double high, const char *unit,
                  double most) {
    print_value(what, median, unit);
    printf(" (%.3g to %.3g)", low, high);
    puts(most == 0 ? ""
                   : lt_intern(" at most %-5g %s", most,
                               high <= most  ? "met"
                               : low <= most ? "WITHIN THE NOISE"
                                             : "MISSED"));
    g_string_append_printf(figures, "figure\t%s\t%f\t%s\t%s\t%f\t%f\n", what, median, unit,
                           most == 0 ? "" : lt_intern("%g", most), low, high);
}

Spread samples_spread(Samples *samples) {
    if (!samples->count) {
        return (Spread){0};
    }
    double median = samples_median(samples);
    uint32_t tenth = samples->count / 10;
    return (Spread){median, samples->items[tenth], samples->items[samples->count - 1 - tenth]};
}

void report_spread(const char *what, Samples *samples, const char *unit, double most) {
    Spread spread = samples_spread(samples);
    report_range(what, spread.median, spread.least, spread.most, unit, most);
}

void report_ratio(const char *what, Spread figure, Spread against, const char *unit, double most) {
    double scale = g_str_equal(unit, "%") ? 100 : 1;
    report_range(what, scale * figure.median / against.median, scale * figure.least / against.most,
                 scale * figure.most / against.least, unit, most);
}

void report_race(Race race) {
    static const char *const names[] = {[PEER_GODOT] = "Godot", [PEER_LOVE] = "LÖVE"};
    Spread own = race.own;
    print_value(race.what, own.median, "ms");
    printf(" (%.3g to %.3g)\n", own.least, own.most);
    g_string_append_printf(figures, "race\t%s\t%s\t%g\tLathe %f %f %f", race.what,
                           names[race.rival], race.times, own.median, own.least, own.most);
    for (Peer peer = PEER_COUNT; peer-- > 0;) {
        Spread other = race.peers[peer];
        if (other.median > 0) {
            double worst = other.least / own.most, best = other.most / own.least;
            print_value(lt_intern("  against %s's %.4g ms", names[peer], other.median),
                        other.median / own.median, "times");
            printf(" (%.3g to %.3g)", worst, best);
            const char *verdict = worst >= race.times  ? "met"
                                  : best >= race.times ? "WITHIN THE NOISE"
                                                       : "MISSED";
            puts(peer == race.rival ? lt_intern(" at least %-4g %s", race.times, verdict) : "");
            g_string_append_printf(figures, "\t%s %f %f %f", names[peer], other.median, other.least,
                                   other.most);
        }
    }
    g_string_append_c(figures, '\n');
}

void bench_fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    fprintf(stderr, "error: %s\n", text);
    exit(1);
}

void bench_write(const char *folder, const char *name, const void *bytes, size_t size) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        bench_fail("cannot write %s (%s)", path, g_strerror(errno));
    }
}

static void run(const Workload *workload) {
    printf("%s: %s\n", workload->name, workload->title);
    figures = g_string_new(NULL);
    workload->run();
    g_autofree char *folder = files_installed("bench/figures");
    bench_write(folder, lt_intern("%s.tsv", workload->name), figures->str, figures->len);
    g_string_free(figures, TRUE);
}

static const Workload *workload_named(const char *name) {
    g_autoptr(GString) names = g_string_new(NULL);
    VEC_EACH (workloads, workload) {
        if (g_str_equal(workload->name, name)) {
            return workload;
        }
        g_string_append_printf(names, " %s", workload->name);
    }
    bench_fail("there is no workload '%s'; choose from:%s", name, names->str);
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    g_setenv("CC", "gcc", TRUE); // The targets are stated against it.
    for (int i = 1; i < count; i++) {
        run(workload_named(words[i]));
    }
    for (uint32_t i = 0; count == 1 && i < workloads.count; i++) {
        run(&workloads.items[i]);
    }
    return 0;
}
