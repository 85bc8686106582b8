#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <btBulletCollisionCommon.h>

#include <new>
#include <optional>

extern "C" {
#include "sim/physics/bullet.h"
#include "sim/physics/heap.h"
#include "sim/physics/mesh_contact.h"
#include "sim/physics/solver.h"
}

namespace {

constexpr float SLEEP_METRES_A_SECOND = 0.05f;
constexpr float SLEEP_RADIANS_A_SECOND = 0.15f;
constexpr float MARGIN_METRES = 0.005f; // Bullet rounds edges by this much; its own 4 cm shows
constexpr float SEATED_SHARE = 0.05f;   // of the slip at which Bullet drops a point: 1 mm for a 1 m box
constexpr float ON_END_SINE = 0.2f;     // a cylinder that leans less than this may be standing on its end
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

dio_f4 lanes(const btVector3 &v) {
    return dio_f4{v.x(), v.y(), v.z(), 0};
}

btVector3 to_bullet(dio_f4 v) {
    return {v[0], v[1], v[2]};
}

dio_dvec3 widen(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

// Shows Bullet our own tree of triangles, so that a mesh is stored once.
class Mesh final : public btConcaveShape {
  public:
    const dio_form *form;

    explicit Mesh(const dio_form *mesh) : form(mesh) {
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // Bullet takes a "custom" one for a distance field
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
        hull->addPoint(to_bullet(dio_form_inset_point(form, i, MARGIN_METRES)) - to_bullet(center), false);
    }
    hull->setMargin(MARGIN_METRES);
    hull->recalcLocalAabb();
    return hull;
}

btCollisionShape *sharpen(btCollisionShape *shape) {
    shape->setMargin(btMin(shape->getMargin(), MARGIN_METRES));
    return shape;
}

btCollisionShape *make_shape(const dio_form *form, dio_vec3 center) {
    const dio_shape_desc &shape = form->shape;
    switch (shape.kind) {
    case DIO_SHAPE_BOX:
        return sharpen(new btBoxShape(to_bullet(shape.half_extents)));
    case DIO_SHAPE_SPHERE:
        return new btSphereShape(shape.radius);
    case DIO_SHAPE_CAPSULE:
        if (shape.half_height == 0) {
            return new btSphereShape(shape.radius);
        }
        return new btCapsuleShape(shape.radius, 2 * shape.half_height);
    case DIO_SHAPE_CYLINDER:
        return sharpen(new btCylinderShape({shape.radius, shape.half_height, shape.radius}));
    case DIO_SHAPE_HULL:
        return make_hull(form, center);
    default:
        return new Mesh(form);
    }
}

// Takes the contacts of a pair with a mesh, which Bullet always makes the second body.
struct MeshContacts final : btManifoldResult {
    using btManifoldResult::btManifoldResult;

    void addContactPoint(const btVector3 &normal, const btVector3 &point, btScalar gap) override {
        dio_mesh_contact contact = {local(point), from_bullet(normal * place().getBasis()), gap};
        add(dio_mesh_contact_mend(mesh(), contact, local(body()->getWorldTransform().getOrigin())));
    }

    void add_corners() {
        if (!body()->getCollisionShape()->isPolyhedral()) {
            return;
        }
        const auto *shape = static_cast<const btPolyhedralConvexShape *>(body()->getCollisionShape());
        const btTransform &transform = body()->getWorldTransform();
        for (int i = 0; i < shape->getNumVertices(); i++) {
            btVector3 corner;
            shape->getVertex(i, corner);
            dio_mesh_contact contact;
            if (dio_mesh_contact_at_corner(mesh(), local(transform.getOrigin()), local(transform(corner)),
                                           m_manifoldPtr->getContactBreakingThreshold(), &contact)) {
                add(contact);
            }
        }
    }

  private:
    const btCollisionObject *body() const {
        return m_manifoldPtr->getBody0();
    }

    const dio_form *mesh() const {
        return static_cast<const Mesh *>(m_manifoldPtr->getBody1()->getCollisionShape())->form;
    }

    const btTransform &place() const {
        return m_manifoldPtr->getBody1()->getWorldTransform();
    }

    dio_vec3 local(const btVector3 &point) const {
        return from_bullet(place().invXform(point));
    }

    void add(const dio_mesh_contact &contact) {
        btManifoldResult::addContactPoint(place().getBasis() * to_bullet(contact.normal),
                                          place()(to_bullet(contact.point)), contact.gap);
    }
};

btRigidBody *body_of(const btBroadphaseProxy *proxy) {
    return static_cast<btRigidBody *>(proxy->m_clientObject);
}

// One body of a pair, as the other meets it. Floats lose a small shape against a wide box such as the ground,
// so it is shown only the part of the box that is near it.
struct Side {
    std::optional<btBoxShape> part;
    btTransform transform;
    btCollisionObjectWrapper wrapper;

    Side(const btRigidBody *body, const btRigidBody *other)
        : transform(body->getWorldTransform()),
          wrapper(nullptr, body->getCollisionShape(), body, transform, -1, -1) {
        if (body->getCollisionShape()->getShapeType() != BOX_SHAPE_PROXYTYPE ||
            other->getCollisionShape()->getShapeType() == BOX_SHAPE_PROXYTYPE ||
            other->getCollisionShape()->isConcave()) {
            return;
        }
        const btBroadphaseProxy *bounds = other->getBroadphaseHandle();
        float reach = (bounds->m_aabbMax - bounds->m_aabbMin).length();
        btVector3 whole =
            static_cast<const btBoxShape *>(body->getCollisionShape())->getHalfExtentsWithMargin();
        btVector3 half(reach, reach, reach);
        half.setMin(whole);
        btVector3 center = transform.invXform((bounds->m_aabbMin + bounds->m_aabbMax) / 2);
        center.setMin(whole - half);
        center.setMax(half - whole);
        transform.setOrigin(transform(center));
        wrapper.m_shape = sharpen(&part.emplace(half));
    }
};

// Whether two convex bodies still lie on the four points that they had, so that there is no need to look
// again.
bool still_seated(btCollisionAlgorithm *algorithm) {
    btPersistentManifold *found[1];
    btManifoldArray manifolds;
    manifolds.initializeFromBuffer(found, 0, 1);
    algorithm->getAllContactManifolds(manifolds);
    if (manifolds.size() == 0 || manifolds[0]->getNumContacts() < MANIFOLD_CACHE_SIZE) {
        return false;
    }
    btPersistentManifold *pair = manifolds[0];
    pair->refreshContactPoints(pair->getBody0()->getWorldTransform(), pair->getBody1()->getWorldTransform());
    float slack = SEATED_SHARE * pair->getContactBreakingThreshold();
    int seated = 0;
    for (int i = 0; i < pair->getNumContacts(); i++) {
        const btManifoldPoint &point = pair->getContactPoint(i);
        btVector3 slip = (point.m_positionWorldOnA - point.m_positionWorldOnB).cross(point.m_normalWorldOnB);
        seated += point.getDistance() < slack && slip.length2() < slack * slack;
    }
    return seated == MANIFOLD_CACHE_SIZE;
}

void collide_pair(btBroadphasePair &pair, btCollisionDispatcher &dispatcher, const btDispatcherInfo &info) {
    const btRigidBody *a = body_of(pair.m_pProxy0);
    const btRigidBody *b = body_of(pair.m_pProxy1);
    bool mesh = a->getCollisionShape()->isConcave() || b->getCollisionShape()->isConcave();
    if ((!a->isActive() && !b->isActive()) || (!mesh && pair.m_algorithm && still_seated(pair.m_algorithm))) {
        return;
    }
    Side first(a, b);
    Side second(b, a);
    if (!pair.m_algorithm) {
        pair.m_algorithm =
            dispatcher.findAlgorithm(&first.wrapper, &second.wrapper, nullptr, BT_CONTACT_POINT_ALGORITHMS);
    }
    if (mesh) {
        MeshContacts contacts(&first.wrapper, &second.wrapper);
        pair.m_algorithm->processCollision(&first.wrapper, &second.wrapper, info, &contacts);
        contacts.add_corners();
    } else {
        btManifoldResult contacts(&first.wrapper, &second.wrapper);
        pair.m_algorithm->processCollision(&first.wrapper, &second.wrapper, info, &contacts);
    }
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

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = POOLED_PAIRS;
    info.m_defaultMaxCollisionAlgorithmPoolSize = POOLED_PAIRS;
    return info;
}

} // namespace

struct dio_bullet {
    bool sleeping = true;
    btVector3 gravity{0, 0, 0};
    PairFilter filter;
    btDefaultCollisionConfiguration configuration{small_pools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld objects{&dispatcher, &broad_phase, &configuration};
    btSimulationIslandManager islands;

    // The solver's input and output. Its first body stands for all that are fixed or asleep.
    btAlignedObjectArray<dio_solver_body> bodies;
    btAlignedObjectArray<dio_solver_contact> contacts;
    btAlignedObjectArray<btManifoldPoint *> points;

    int body_count() const {
        return objects.getNumCollisionObjects();
    }

    btRigidBody *body(int index) {
        return static_cast<btRigidBody *>(objects.getCollisionObjectArray()[index]);
    }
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
    world->configuration.setConvexConvexMultipointIterations(4); // so that a flat face lands flat
    world->dispatcher.setNearCallback(collide_pair);
    world->broad_phase.getOverlappingPairCache()->setOverlapFilterCallback(&world->filter);
    world->objects.setForceUpdateAllAabbs(false);
    world->objects.getDispatchInfo().m_useContinuous = false;
    world->gravity = to_bullet(gravity);
    return world;
}

static void destroy_body(dio_bullet *world, btRigidBody *body) {
    world->objects.removeCollisionObject(body);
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
    while (world->body_count() > 0) {
        destroy_body(world, world->body(0));
    }
    world->~dio_bullet();
    dio_free(world);
}

void dio_bullet_set_gravity(dio_bullet *world, dio_vec3 gravity) {
    for (int i = 0; i < world->body_count(); i++) {
        world->body(i)->activate();
    }
    world->gravity = to_bullet(gravity);
}

// Each body's companion id becomes its index in the solver.
static void list_body(dio_bullet *world, btRigidBody *body, float seconds) {
    body->setCompanionId(body->isActive() ? world->bodies.size() : 0);
    if (!body->isActive()) {
        return;
    }
    dio_solver_body entry = {};
    if (!body->isKinematicObject()) {
        const btMatrix3x3 &inertia = body->getInvInertiaTensorWorld();
        body->applyDamping(seconds);
        entry.acceleration = lanes(world->gravity + body->getTotalForce() * body->getInvMass());
        entry.spin_acceleration = lanes(inertia * body->getTotalTorque());
        entry.inverse_mass = body->getInvMass();
        for (int i = 0; i < 3; i++) {
            entry.inverse_inertia[i] = lanes(inertia[i]);
        }
    }
    entry.velocity = lanes(body->getLinearVelocity());
    entry.spin = lanes(body->getAngularVelocity());
    world->bodies.push_back(entry);
}

// A round body's older points have rolled away with it, and would brake or drive it. A ball's true point is
// along the normal, and that of a capsule or a cylinder's side is in the plane of the normal and the axis.
static dio_f4 arm_to(const btCollisionObject *body, const btVector3 &point, const btVector3 &normal) {
    btVector3 arm = point - body->getWorldTransform().getOrigin();
    int shape = body->getCollisionShape()->getShapeType();
    if (shape == SPHERE_SHAPE_PROXYTYPE) {
        return lanes(normal * arm.dot(normal));
    }
    if (shape == CAPSULE_SHAPE_PROXYTYPE || shape == CYLINDER_SHAPE_PROXYTYPE) {
        btVector3 across = body->getWorldTransform().getBasis().getColumn(1).cross(normal);
        if (across.length2() > ON_END_SINE * ON_END_SINE) {
            arm -= across * (arm.dot(across) / across.length2());
        }
    }
    return lanes(arm);
}

static void list_contacts(dio_bullet *world, btPersistentManifold *pair) {
    const btCollisionObject *a = pair->getBody0();
    const btCollisionObject *b = pair->getBody1();
    if (world->bodies[a->getCompanionId()].inverse_mass + world->bodies[b->getCompanionId()].inverse_mass ==
        0) {
        return;
    }
    for (int i = 0; i < pair->getNumContacts(); i++) {
        btManifoldPoint &point = pair->getContactPoint(i);
        dio_solver_contact &contact = world->contacts.expandNonInitializing();
        contact.rows[0].direction = lanes(point.m_normalWorldOnB);
        contact.rows[1].direction = lanes(point.m_lateralFrictionDir1);
        contact.rows[2].direction = lanes(point.m_lateralFrictionDir2);
        contact.rows[0].impulse = point.m_appliedImpulse;
        contact.rows[1].impulse = point.m_appliedImpulseLateral1;
        contact.rows[2].impulse = point.m_appliedImpulseLateral2;
        contact.arm_a = arm_to(a, point.m_positionWorldOnA, point.m_normalWorldOnB);
        contact.arm_b = arm_to(b, point.m_positionWorldOnB, point.m_normalWorldOnB);
        contact.a = a->getCompanionId();
        contact.b = b->getCompanionId();
        contact.gap = point.getDistance();
        contact.friction = btSqrt(a->getFriction() * b->getFriction());
        contact.restitution = btMax(a->getRestitution(), b->getRestitution());
        world->points.push_back(&point);
    }
}

static void move_body(btRigidBody *body, const dio_solver_body &solved, float seconds) {
    btTransform moved;
    btTransformUtil::integrateTransform(body->getWorldTransform(), to_bullet(solved.shift / seconds),
                                        to_bullet(solved.turn / seconds), seconds, moved);
    body->setCenterOfMassTransform(moved);
    body->setLinearVelocity(to_bullet(solved.velocity));
    body->setAngularVelocity(to_bullet(solved.spin));
    body->clearForces();

    // An island goes to sleep once all of its bodies want to.
    body->updateDeactivation(seconds);
    body->setActivationState(body->wantsSleeping() ? WANTS_DEACTIVATION : ACTIVE_TAG);
}

void dio_bullet_step(dio_bullet *world, float seconds) {
    world->objects.performDiscreteCollisionDetection();
    if (world->sleeping) {
        world->islands.updateActivationState(&world->objects, &world->dispatcher);
        world->islands.storeIslandActivationState(&world->objects);
        world->islands.buildIslands(&world->dispatcher, &world->objects);
    }
    world->bodies.resize(0);
    world->bodies.push_back(dio_solver_body{});
    world->contacts.resize(0);
    world->points.resize(0);
    for (int i = 0; i < world->body_count(); i++) {
        list_body(world, world->body(i), seconds);
    }
    for (int i = 0; i < world->dispatcher.getNumManifolds(); i++) {
        list_contacts(world, world->dispatcher.getManifoldByIndexInternal(i));
    }

    int count = world->contacts.size();
    dio_solve(&world->bodies[0], world->bodies.size(), count ? &world->contacts[0] : nullptr, count, seconds);

    for (int i = 0; i < count; i++) {
        const dio_solver_contact &contact = world->contacts[i];
        world->points[i]->m_appliedImpulse = contact.rows[0].impulse;
        world->points[i]->m_appliedImpulseLateral1 = contact.rows[1].impulse;
        world->points[i]->m_appliedImpulseLateral2 = contact.rows[2].impulse;
        world->points[i]->m_prevRHS = contact.total_impulse; // a field that only Bullet's solvers use
    }
    for (int i = 0; i < world->body_count(); i++) {
        btRigidBody *body = world->body(i);
        if (!body->isActive()) {
            body->setLinearVelocity({0, 0, 0});
            body->setAngularVelocity({0, 0, 0});
        } else if (!body->isKinematicObject()) {
            move_body(body, world->bodies[body->getCompanionId()], seconds);
        }
    }
}

void dio_bullet_contacts(const dio_bullet *world, dio_bullet_contact_fn *visit, void *context) {
    for (int i = 0; i < world->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = world->dispatcher.getManifoldByIndexInternal(i);
        const btManifoldPoint *deepest = nullptr;
        float impulse = 0;
        for (int j = 0; j < pair->getNumContacts(); j++) {
            const btManifoldPoint &point = pair->getContactPoint(j);
            deepest = deepest && deepest->getDistance() <= point.getDistance() ? deepest : &point;
            impulse += point.m_prevRHS;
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
    info.m_friction = desc->friction;
    info.m_restitution = desc->restitution;
    info.m_linearDamping = desc->linear_damping;
    info.m_angularDamping = desc->angular_damping;
    info.m_linearSleepingThreshold = SLEEP_METRES_A_SECOND;
    info.m_angularSleepingThreshold = SLEEP_RADIANS_A_SECOND;
    auto *body = new dio_bullet_body(info);
    body->setUserIndex(static_cast<int>(slot));
    if (!dynamic && desc->kind != DIO_BODY_FIXED) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    body->forceActivationState(!dynamic          ? ISLAND_SLEEPING
                               : world->sleeping ? ACTIVE_TAG
                                                 : DISABLE_DEACTIVATION);
    dio_bullet_set_velocity(body, motion->velocity, motion->spin);
    world->objects.addCollisionObject(body, static_cast<int>(desc->layers), static_cast<int>(desc->mask));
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
    world->objects.updateSingleAabb(body);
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
