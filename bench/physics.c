/* Our side of bench/physics.js, which builds the scene through these calls. Every setting but sleeping is the
 * engine's default. */
#include <diorama/physics.h>

enum {
    MAX_BOXES = 2048
};

static dio_physics *physics;
static dio_body boxes[MAX_BOXES];
static int box_count;

bool stack_open(void);
bool stack_add(bool dynamic, double x, double y, double z, float half_width, float half_height);
bool stack_step(void);
double stack_coordinate(int box, int axis);
void stack_close(void);

bool stack_open(void) {
    dio_physics_desc desc = dio_physics_defaults();
    desc.sleeping = false;
    physics = dio_physics_create(&desc, NULL);
    box_count = 0;
    return physics != NULL;
}

bool stack_add(bool dynamic, double x, double y, double z, float half_width, float half_height) {
    dio_body_desc desc = dio_body_defaults();
    desc.kind = dynamic ? DIO_BODY_DYNAMIC : DIO_BODY_FIXED;
    desc.shape = (dio_shape_desc){DIO_SHAPE_BOX, .half_extents = {half_width, half_height, half_width}};
    desc.position = (dio_dvec3){x, y, z};
    if (box_count == MAX_BOXES) {
        return false;
    }
    boxes[box_count] = dio_body_add(physics, &desc, NULL);
    return !dio_is_null(boxes[box_count++]);
}

bool stack_step(void) {
    return dio_physics_step(physics);
}

double stack_coordinate(int box, int axis) {
    dio_dvec3 position = dio_body_pose(physics, boxes[box]).position;
    return axis == 0 ? position.x : axis == 1 ? position.y : position.z;
}

void stack_close(void) {
    dio_physics_destroy(physics);
}
