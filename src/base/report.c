#include "base/arena.h"
#include "base/array.h"
#include "base/json_writer.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    KEPT_PER_SEVERITY = 1000,
    CAUSE_BYTES = 768
};

struct dio_report {
    dio_arena text;
    const char *file;
    DIO_ARRAY(dio_problem) problems;
    size_t totals[DIO_ERROR + 1];
};

dio_report *dio_report_create(const char *file) {
    dio_report *report = dio_new(dio_report);
    if (!report) {
        return NULL;
    }
    report->file = dio_arena_string(&report->text, file);
    if (!report->file) {
        dio_report_destroy(report);
        return NULL;
    }
    return report;
}

void dio_report_destroy(dio_report *report) {
    if (report) {
        dio_arena_free(&report->text);
        dio_array_free(&report->problems);
        dio_free(report);
    }
}

void dio_report_add(dio_report *report, dio_severity severity, dio_status status, const char *place,
                    const char *format, ...) {
    if (report->totals[severity]++ >= KEPT_PER_SEVERITY) {
        return;
    }
    char cause[CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    dio_format_message(cause, sizeof cause, format, arguments);
    va_end(arguments);

    dio_problem problem = {severity, status, dio_arena_string(&report->text, place),
                           dio_arena_string(&report->text, cause)};
    if (problem.place && problem.cause) {
        (void)dio_array_push(&report->problems, problem); /* if it is lost, the total still counts it */
    }
}

const char *dio_report_file(const dio_report *report) {
    return report->file;
}

size_t dio_report_total(const dio_report *report, dio_severity severity) {
    return report->totals[severity];
}

const dio_problem *dio_report_problems(const dio_report *report, size_t *count) {
    *count = report->problems.count;
    return report->problems.items;
}

bool dio_report_passed(const dio_report *report, dio_error *error) {
    if (report->totals[DIO_ERROR] == 0) {
        return true;
    }
    const dio_problem *chief = NULL;
    dio_array_each (problem, &report->problems) {
        if (problem->severity == DIO_ERROR && (!chief || problem->status == DIO_ERROR_MEMORY)) {
            chief = problem;
        }
    }
    return chief ? dio_fail(error, chief->status, "%s: %s%s%s", report->file, chief->place,
                            *chief->place ? ": " : "", chief->cause)
                 : dio_fail(error, DIO_ERROR_MEMORY, "%s: out of memory", report->file);
}

char *dio_report_json(const dio_report *report) {
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_string(&json, "file", report->file);
    dio_json_write_bool(&json, "valid", report->totals[DIO_ERROR] == 0);
    dio_json_write_number(&json, "errors", (double)report->totals[DIO_ERROR]);
    dio_json_write_number(&json, "warnings", (double)report->totals[DIO_WARNING]);
    dio_json_open(&json, "problems", '[');
    dio_array_each (problem, &report->problems) {
        dio_json_open(&json, NULL, '{');
        dio_json_write_string(&json, "severity", dio_severity_name(problem->severity));
        dio_json_write_string(&json, "status", dio_status_name(problem->status));
        dio_json_write_string(&json, "place", problem->place);
        dio_json_write_string(&json, "cause", problem->cause);
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    return dio_json_finish(&json);
}

bool dio_report_log(const dio_report *report) {
    const size_t most_logged = 20;
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    dio_severity shown = dio_report_total(report, DIO_ERROR) > 0 ? DIO_ERROR : DIO_WARNING;
    size_t logged = 0;
    for (size_t i = 0; i < count && logged < most_logged; i++) {
        if (problems[i].severity == shown) {
            dio_log(shown, "%s: %s%s%s", dio_report_file(report), problems[i].place,
                    *problems[i].place ? ": " : "", problems[i].cause);
            logged++;
        }
    }
    if (dio_report_total(report, shown) > logged) {
        dio_log(shown, "%s: and %zu more; 'dio check' lists them", dio_report_file(report),
                dio_report_total(report, shown) - logged);
    }
    return shown != DIO_ERROR;
}
