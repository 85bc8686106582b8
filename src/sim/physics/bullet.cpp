#include <btBulletDynamicsCommon.h>

#include <new>

extern "C" {
#include "sim/physics/bullet.h"
#include "sim/physics/heap.h"
#include "sim/physics/seam.h"
}

namespace {

constexpr float SLEEP_METRES_A_SECOND = 0.05f;
constexpr float SLEEP_RADIANS_A_SECOND = 0.15f;
constexpr float HULL_MARGIN_METRES = 0.005f;
constexpr int POOLED_PAIRS = 64; // Bullet's default takes 4 MB at once; further pairs are allocated singly

btVector3 to_bullet(dio_vec3 v) {
    return {v.x, v.y, v.z};
}

btTransform to_bullet(dio_vec3 position, dio_quat q) {
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(position));
}

dio_vec3 from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

dio_dvec3 widen(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

// Shows Bullet our own tree of triangles, so that a mesh is stored once.
class Mesh final : public btConcaveShape {
  public:
    const dio_form *form;

    explicit Mesh(const dio_form *mesh) : form(mesh) {
        m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE;
    }

    void processAllTriangles(btTriangleCallback *callback, const btVector3 &min,
                             const btVector3 &max) const override {
        struct Visit {
            const dio_vec3 *points;
            btTriangleCallback *callback;
        } visit = {form->shape.points, callback};
        auto report = [](void *context, uint32_t first) {
            const Visit *v = static_cast<Visit *>(context);
            const dio_vec3 *p = v->points + first;
            btVector3 corners[3] = {to_bullet(p[0]), to_bullet(p[1]), to_bullet(p[2])};
            v->callback->processTriangle(corners, 0, static_cast<int>(first));
        };
        dio_tree_sweep(&form->triangles, widen((min + max) / 2), {}, widen((max - min) / 2), report, &visit);
    }

    void getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const override {
        const dio_tree_node &root = form->triangles.nodes.items[form->triangles.root];
        btTransformAabb(to_bullet(root.min), to_bullet(root.max), 0, transform, min, max);
    }

    const btVector3 &getLocalScaling() const override {
        return scale;
    }

    const char *getName() const override {
        return "mesh";
    }

    // A mesh is never scaled and never dynamic.
    void setLocalScaling(const btVector3 &) override {
    }

    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }

  private:
    btVector3 scale{1, 1, 1};
};

// Bullet grows a hull by its margin, so the points are first drawn in by as much.
btCollisionShape *make_hull(const dio_form *form, dio_vec3 center) {
    auto *hull = new btConvexHullShape();
    for (uint32_t i = 0; i < form->shape.point_count; i++) {
        hull->addPoint(to_bullet(dio_form_inset_point(form, i, HULL_MARGIN_METRES)) - to_bullet(center),
                       false);
    }
    hull->setMargin(HULL_MARGIN_METRES);
    hull->recalcLocalAabb();
    return hull;
}

btCollisionShape *make_shape(const dio_form *form, dio_vec3 center) {
    const dio_shape_desc &shape = form->shape;
    switch (shape.kind) {
    case DIO_SHAPE_BOX:
        return new btBoxShape(to_bullet(shape.half_extents));
    case DIO_SHAPE_SPHERE:
        return new btSphereShape(shape.radius);
    case DIO_SHAPE_CAPSULE:
        return new btCapsuleShape(shape.radius, 2 * shape.half_height);
    case DIO_SHAPE_CYLINDER:
        return new btCylinderShape({shape.radius, shape.half_height, shape.radius});
    case DIO_SHAPE_HULL:
        return make_hull(form, center);
    default:
        return new Mesh(form);
    }
}

// Leaves out contacts with a mesh's seams. In a pair with a mesh, Bullet makes the mesh the second body.
struct Contacts final : btManifoldResult {
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar gap) override {
        const btCollisionObject *second = m_manifoldPtr->getBody1();
        if (second->getCollisionShape()->isConcave()) {
            const btTransform &transform = second->getWorldTransform();
            if (dio_contact_is_on_seam(static_cast<const Mesh *>(second->getCollisionShape())->form,
                                       from_bullet(transform.invXform(point)),
                                       from_bullet(normal * transform.getBasis()))) {
                return;
            }
        }
        btManifoldResult::addContactPoint(normal, point, gap);
        float bounce = btMax(m_manifoldPtr->getBody0()->getRestitution(), second->getRestitution());
        for (int i = 0; i < m_manifoldPtr->getNumContacts(); i++) {
            m_manifoldPtr->getContactPoint(i).m_combinedRestitution = bounce;
        }
    }
};

btRigidBody *body_of(const btBroadphaseProxy *proxy) {
    return static_cast<btRigidBody *>(proxy->m_clientObject);
}

void collide_pair(btBroadphasePair &pair, btCollisionDispatcher &dispatcher, const btDispatcherInfo &info) {
    const btRigidBody *a = body_of(pair.m_pProxy0);
    const btRigidBody *b = body_of(pair.m_pProxy1);
    if (!a->isActive() && !b->isActive()) {
        return;
    }
    btCollisionObjectWrapper first(nullptr, a->getCollisionShape(), a, a->getWorldTransform(), -1, -1);
    btCollisionObjectWrapper second(nullptr, b->getCollisionShape(), b, b->getWorldTransform(), -1, -1);
    if (!pair.m_algorithm) {
        pair.m_algorithm = dispatcher.findAlgorithm(&first, &second, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    }
    Contacts contacts(&first, &second);
    pair.m_algorithm->processCollision(&first, &second, info, &contacts);
}

struct PairFilter final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return (a->m_collisionFilterGroup & b->m_collisionFilterMask) &&
               (b->m_collisionFilterGroup & a->m_collisionFilterMask) &&
               !(body_of(a)->isStaticOrKinematicObject() && body_of(b)->isStaticOrKinematicObject());
    }
};

struct Waker final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy *proxy) override {
        body_of(proxy)->activate();
        return true;
    }
};

struct Dynamics final : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void step(float seconds) {
        applyGravity();
        internalSingleStepSimulation(seconds);
        clearForces();
    }
};

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = POOLED_PAIRS;
    info.m_defaultMaxCollisionAlgorithmPoolSize = POOLED_PAIRS;
    return info;
}

} // namespace

struct dio_bullet {
    bool sleeping = true;
    PairFilter filter;
    btDefaultCollisionConfiguration configuration{small_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    Dynamics dynamics{&dispatcher, &broad_phase, &solver, &configuration};
};

struct dio_bullet_body final : btRigidBody {
    using btRigidBody::btRigidBody;
};

dio_bullet *dio_bullet_create(dio_vec3 gravity, bool sleeping) {
    void *memory = dio_alloc(1, sizeof(dio_bullet));
    if (!memory) {
        return nullptr;
    }
    [[maybe_unused]] static bool hooked =
        (btAlignedAllocSetCustom(dio_heap_allocate, dio_heap_release), true);
    auto *world = new (memory) dio_bullet;
    world->sleeping = sleeping;
    world->dispatcher.setNearCallback(collide_pair);
    world->broad_phase.getOverlappingPairCache()->setOverlapFilterCallback(&world->filter);
    world->dynamics.setForceUpdateAllAabbs(false);
    world->dynamics.setGravity(to_bullet(gravity));
    return world;
}

static void destroy_body(dio_bullet *world, btRigidBody *body) {
    world->dynamics.removeRigidBody(body);
    delete body->getCollisionShape();
    delete body;
}

void dio_bullet_destroy(dio_bullet *world) {
    // With the pairs gone first, removing a body no longer searches them.
    struct : btOverlapCallback {
        bool processOverlap(btBroadphasePair &) override {
            return true;
        }
    } remove_each;
    world->broad_phase.getOverlappingPairCache()->processAllOverlappingPairs(&remove_each,
                                                                             &world->dispatcher);
    const btCollisionObjectArray &bodies = world->dynamics.getCollisionObjectArray();
    while (bodies.size() > 0) {
        destroy_body(world, static_cast<btRigidBody *>(bodies[0]));
    }
    world->~dio_bullet();
    dio_free(world);
}

void dio_bullet_set_gravity(dio_bullet *world, dio_vec3 gravity) {
    const btCollisionObjectArray &bodies = world->dynamics.getCollisionObjectArray();
    for (int i = 0; i < bodies.size(); i++) {
        bodies[i]->activate();
    }
    world->dynamics.setGravity(to_bullet(gravity));
}

void dio_bullet_step(dio_bullet *world, float seconds) {
    world->dynamics.step(seconds);
}

void dio_bullet_contacts(const dio_bullet *world, dio_bullet_contact_fn *visit, void *context) {
    for (int i = 0; i < world->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = world->dispatcher.getManifoldByIndexInternal(i);
        const btManifoldPoint *deepest = nullptr;
        float impulse = 0;
        for (int j = 0; j < pair->getNumContacts(); j++) {
            const btManifoldPoint &point = pair->getContactPoint(j);
            deepest = deepest && deepest->getDistance() <= point.getDistance() ? deepest : &point;
            impulse += point.getAppliedImpulse();
        }
        if (deepest) {
            dio_bullet_contact contact = {static_cast<uint32_t>(pair->getBody0()->getUserIndex()),
                                          static_cast<uint32_t>(pair->getBody1()->getUserIndex()),
                                          from_bullet(deepest->getPositionWorldOnB()),
                                          from_bullet(deepest->m_normalWorldOnB),
                                          deepest->getDistance(),
                                          impulse};
            visit(context, &contact);
        }
    }
}

dio_bullet_body *dio_bullet_add(dio_bullet *world, const dio_body_desc *desc, const dio_form *form,
                                dio_vec3 center, const dio_motion *motion, uint32_t slot) {
    bool dynamic = desc->kind == DIO_BODY_DYNAMIC;
    btRigidBody::btRigidBodyConstructionInfo info(dynamic ? desc->mass : 0, nullptr,
                                                  make_shape(form, center));
    if (dynamic && !desc->lock_rotation) {
        info.m_collisionShape->calculateLocalInertia(desc->mass, info.m_localInertia);
    }
    info.m_startWorldTransform = to_bullet(motion->position, motion->rotation);
    info.m_friction = btSqrt(desc->friction); // Bullet multiplies the two
    info.m_restitution = desc->restitution;
    info.m_linearDamping = desc->linear_damping;
    info.m_angularDamping = desc->angular_damping;
    info.m_linearSleepingThreshold = SLEEP_METRES_A_SECOND;
    info.m_angularSleepingThreshold = SLEEP_RADIANS_A_SECOND;
    auto *body = new dio_bullet_body(info);
    body->setUserIndex(static_cast<int>(slot));
    if (desc->lock_rotation) {
        body->setFlags(0); // the gyroscopic term divides by the inertia
    }
    if (!dynamic && desc->kind != DIO_BODY_FIXED) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (dynamic && !world->sleeping) {
        body->forceActivationState(DISABLE_DEACTIVATION);
    }
    dio_bullet_set_velocity(body, motion->velocity, motion->spin);
    world->dynamics.addRigidBody(body, static_cast<int>(desc->layers), static_cast<int>(desc->mask));
    return body;
}

void dio_bullet_detach(dio_bullet *world, dio_bullet_body *body) {
    btBroadphaseProxy *proxy = body->getBroadphaseHandle();
    Waker waker;
    world->broad_phase.aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, waker);
    world->broad_phase.getOverlappingPairCache()->cleanProxyFromPairs(proxy, &world->dispatcher);
}

void dio_bullet_remove(dio_bullet *world, dio_bullet_body *body) {
    dio_bullet_detach(world, body);
    destroy_body(world, body);
}

void dio_bullet_set_awake(dio_bullet_body *body, bool awake) {
    if (body->isKinematicObject()) {
        body->forceActivationState(awake ? DISABLE_DEACTIVATION : ISLAND_SLEEPING);
    } else if (awake) {
        body->activate();
    }
}

bool dio_bullet_awake(const dio_bullet_body *body) {
    return body->isActive();
}

dio_motion dio_bullet_motion(const dio_bullet_body *body) {
    btQuaternion q = body->getOrientation();
    return {from_bullet(body->getCenterOfMassPosition()),
            {q.x(), q.y(), q.z(), q.w()},
            from_bullet(body->getLinearVelocity()),
            from_bullet(body->getAngularVelocity())};
}

void dio_bullet_place(dio_bullet *world, dio_bullet_body *body, dio_vec3 position, dio_quat rotation) {
    body->setCenterOfMassTransform(to_bullet(position, rotation));
    world->dynamics.updateSingleAabb(body);
}

void dio_bullet_set_velocity(dio_bullet_body *body, dio_vec3 velocity, dio_vec3 spin) {
    body->setLinearVelocity(to_bullet(velocity));
    body->setAngularVelocity(to_bullet(spin));
}

void dio_bullet_apply_impulse(dio_bullet_body *body, dio_vec3 impulse, dio_vec3 arm) {
    body->activate();
    body->applyImpulse(to_bullet(impulse), to_bullet(arm));
}

void dio_bullet_apply_force(dio_bullet_body *body, dio_vec3 force, dio_vec3 torque) {
    body->activate();
    body->applyCentralForce(to_bullet(force));
    body->applyTorque(to_bullet(torque));
}

float dio_bullet_mass_at(const dio_bullet_body *body, dio_vec3 direction, dio_vec3 arm) {
    return 1 / body->computeImpulseDenominator(body->getCenterOfMassPosition() + to_bullet(arm),
                                               to_bullet(direction));
}
