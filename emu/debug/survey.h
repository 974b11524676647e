// A whole grid at a glance: how much work each block of one launch does, and which blocks make a fault.
#pragma once
#include "base/text.h"
#include "machine/observer.h"

typedef struct Survey Survey;

Survey *survey_create(Arena *arena, uint32_t launch);
Observer survey_observer(Survey *survey);
bool survey_is_complete(const Survey *survey);
// A GridSurvey (emu/js/trace.ts); null if the launch never began, or has more than LIMIT_SURVEYED_BLOCKS.
void survey_write(const Survey *survey, Text *json);
