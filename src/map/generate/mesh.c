#include "map/generate/mesh.h"

static int32_t decimetres(float from_km, float to_km) {
    return (int32_t)lrint(((double)to_km - from_km) * MAP_DECIMETRES_PER_KM);
}

int32_t dio_map_mesh_vertex(map_mesh *mesh, dio_vec2 point, float height_m, map_vertex vertex) {
    vertex.east = decimetres(mesh->origin_km.x, point.x);
    vertex.up = (int32_t)lrintf(10 * height_m);
    vertex.south = decimetres(mesh->origin_km.y, point.y);
    mesh->failed |= !dio_array_push(&mesh->vertices, vertex);
    return (int32_t)mesh->vertices.count - 1;
}

void dio_map_mesh_triangle(map_mesh *mesh, int32_t a, int32_t b, int32_t c) {
    mesh->failed |= !dio_array_push(&mesh->triangles, (map_triangle){{a, b, c}});
}

void dio_map_mesh_free(map_mesh *mesh) {
    dio_array_free(&mesh->vertices);
    dio_array_free(&mesh->triangles);
}

double dio_map_mesh_area_km2(const map_mesh *mesh) {
    int64_t twice_area = 0;
    dio_array_each (triangle, &mesh->triangles) {
        const map_vertex *vertices = mesh->vertices.items;
        twice_area -= map_turn(&vertices[triangle->corners[0]], &vertices[triangle->corners[1]],
                               &vertices[triangle->corners[2]]);
    }
    return (double)twice_area / 2 / MAP_DECIMETRES_PER_KM / MAP_DECIMETRES_PER_KM;
}
