/*
 * Learns the pattern network in rounds of self-play and study. The small network plays the first
 * round's games. Each step leaves a file in a folder, and is read from there if it is asked for
 * again, so a run can be resumed, or given more rounds.
 */
#pragma once

#include "base/error.h"
#include "train/grid/tuner.h"
#include "train/patterns/student.h"

struct course;

/* The same plan gives the same weights. Fails if the folder holds a run of another plan. */
enum error course_open(const char *folder, const struct tuning *plan, struct course **course);
void course_close(struct course *course);

enum error course_run_round(struct course *course, struct round_report *report);

/* Those of the last round. */
const struct pattern_weights *course_weights(const struct course *course);
