#include "sim/fields.h"

#include "sim/vector.h"

bool dio_fields_check(const char *owner, const dio_field *fields, size_t count, dio_error *error) {
    for (const dio_field *field = fields; field < fields + count; field++) {
        if (!isfinite(field->value)) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: %s is not a finite number", owner, field->name);
        }
        if (field->value < field->least || field->value > field->greatest) {
            return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: %s is %g, and must be from %g to %g", owner,
                            field->name, field->value, field->least, field->greatest);
        }
    }
    return true;
}

bool dio_pose_check(const char *owner, dio_pose pose, dio_error *error) {
    if (!dio_pose_finite(pose)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "%s: %s is not finite", owner,
                        dio_d3_finite(pose.position) ? "rotation" : "position");
    }
    if (dio_d3_length(pose.position) > DIO_MAX_PLACE_METRES) {
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: position is more than %g m from the origin", owner,
                        DIO_MAX_PLACE_METRES);
    }
    return true;
}
