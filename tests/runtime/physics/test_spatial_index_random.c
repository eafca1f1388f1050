// Rays and movers against a search of every node, while scripts change nodes at random by every
// way that they have of reaching one. It runs under the tools and as an export, whose memory
// differs.
#include "support/console.h"
#include "support/live.h"

// clang-format off
static const char game[] = CODE(
    typedef struct { LtMesh mesh; LtNode *friend; LtRef ref; } Thing;
    typedef struct { LtNode *node; } Note;
    typedef struct { LtScript script; } Judge;
    static LtNode *kept[8], **in_heap;
    static float *part_of_one;
    static int checks, hits, wrong;

    static LtVec3 somewhere(void) { return lt_vec3(lt_random_range(0, 900), lt_random_range(0, 900), 0); }
    static LtNode *add(LtNode *parent) {
        LtNode *node = lt_node_spawn(parent, "Thing");
        node->position = parent ? lt_vec3(lt_random_range(-20, 20), lt_random_range(-20, 20), 0) : somewhere();
        node->hitbox = lt_vec3(lt_random_range(2, 30), lt_random_range(2, 30), 8);
        node->body = lt_random_int(0, 1);
        ((Thing *)node)->mesh.size = node->hitbox;
        lt_node_set_name(node, lt_format("T%d", lt_random_int(0, 999)));
        return node;
    }
    static void change(LtNode *node) {
        switch (node ? lt_random_int(0, 7) : -1) {
        case 0: node->position = somewhere(); break;
        case 1: node->position.x += 9; break;
        case 2: node->body = !node->body; break;
        case 3: node->hitbox.x = lt_random_range(-5, 60); break;
        case 4: node->scale.y = lt_random_range(0.5f, 2); break;
        case 5: ((Thing *)node)->mesh.size.x = lt_random_range(1, 80); break;
        case 6: add(lt_random_int(0, 1) ? node : NULL); break;
        case 7: lt_node_reparent(node, lt_node_find(NULL, lt_format("T%d", lt_random_int(0, 3000)))); break;
        }
    }
    static float nearest(LtVec2 from, float reach, bool triggers, bool is_3d) {
        float least = INFINITY;
        LT_EACH (Thing, thing) {
            const LtNode *node = &thing->mesh.node;
            LtRect box = lt_node_hitbox(node);
            bool has_box = node->hitbox.x > 0;
            if (is_3d && node->body) {
                float width = thing->mesh.size.x, height = box.height / node->hitbox.y * thing->mesh.size.y;
                box = (LtRect){lt_rect_center(box).x - width / 2, lt_rect_center(box).y - height / 2, width, height};
                box.x += from.x > box.x ? width : 0;
                has_box = true;
            }
            bool is_hit = has_box && (node->body || triggers) && from.y > box.y && from.y < box.y + box.height;
            least = is_hit && box.x >= from.x && box.x <= from.x + reach ? fminf(least, box.x - from.x) : least;
        }
        return least;
    }
    static void check(LtNode *near, bool thoroughly) {
        LtVec2 from = lt_vec2_add(lt_node_world_position(near), lt_vec2(-70.37f, 0.21f));
        bool triggers = lt_random_int(0, 1), is_3d = lt_random_int(0, 1);
        LtRayHit flat = is_3d ? (LtRayHit){0} : lt_ray_cast(.from = from, .to = {from.x + 100, from.y}, .triggers = triggers);
        LtRayHit3D deep = is_3d ? lt_ray_cast_3d(.from = {from.x, from.y, 0}, .to = {from.x + 100, from.y, 0}, .triggers = triggers) : (LtRayHit3D){0};
        float found = flat.node ? flat.distance : deep.node ? deep.distance : INFINITY;
        if (thoroughly) {
            float wanted = nearest(from, 100, triggers, is_3d);
            checks++;
            hits += found < INFINITY;
            wrong += !(found == wanted || fabsf(found - wanted) < 0.01f);
        }
    }
    static void meddle(LtNode *node) {
        if (node) { check(node, false); change(node); check(node, lt_random_int(0, 40) == 0); }
    }
    static void thing_hear(Thing *self, const Note *note) { meddle(note->node); }
    static void thing_update(Thing *self, float dt) {
        LtNode *node = &self->mesh.node;
        int at = lt_random_int(0, 7);
        switch (lt_random_int(0, 23)) {
        case 0: meddle(node); break;
        case 1: kept[at] = node; break;
        case 2: meddle(kept[at]); break;
        case 3: in_heap[at] = node; break;
        case 4: meddle(in_heap[at]); break;
        case 5: self->friend = kept[at]; self->ref = lt_node_ref(in_heap[at]); break;
        case 6: meddle(self->friend ? ((Thing *)self->friend)->friend : NULL); break;
        case 7: meddle(lt_ref_get(self->ref)); break;
        case 8: meddle(lt_node_find(NULL, lt_format("T%d", lt_random_int(0, 999)))); break;
        case 9: meddle(lt_node_first_child(node)); break;
        case 10: lt_event_publish(Note, node); break;
        case 11: part_of_one = &node->position.y; break;
        case 12: if (part_of_one) { *part_of_one += 15; check((LtNode *)((char *)part_of_one - offsetof(LtNode, position.y)), at == 0); } break;
        default: check(node, false);
        }
    }
    LT_NODE_TYPE(Thing, LtMesh, .update = thing_update);

    static void judge_ready(Judge *self) {
        in_heap = calloc(8, sizeof *in_heap);
        LtNode *chain = NULL;
        for (int i = 0; i < 700; i++) { LtNode *node = add(i < 60 ? chain : NULL); chain = node; }
        lt_event_listen((Thing *)chain, Note, thing_hear);
    }
    // A local keeps its node for a whole loop.
    static void judge_update(Judge *self, float dt) {
        LtNode *held = lt_node_find(NULL, lt_format("T%d", lt_random_int(0, 999)));
        int turn = 0;
        LT_EACH (Thing, thing) { ++turn % 50 ? check(&thing->mesh.node, false) : meddle(held); }
        if (lt_step() == 60) { lt_print("%s checks, %s hits, %d wrong", checks > 400 ? "many" : "few", hits > checks / 3 ? "many" : "few", wrong); }
    }
    LT_SCRIPT(Judge, .ready = judge_ready, .update = judge_update););

static const char gate[] = CODE(
    typedef struct { LtScript script; } Judge;
    static void judge_ready(Judge *self) { for (int i = 0; i < 1000; i++) { lt_node_spawn(NULL, "Node"); } }
    static void judge_update(Judge *self, float dt) {
        LtNode *gate = lt_node_find(NULL, "Gate");
        LtCharacterMover *mover = lt_find(LtCharacterMover);
        for (int i = 0; i < 100; i++) { lt_ray_cast(.from = {0, 500}, .to = {200, 500}); }
        gate->body = LT_BODY_SOLID;
        mover->velocity.x = 200 / dt;
        lt_move_and_slide(mover, dt);
        lt_print("x = %g", mover->node.position.x);
    }
    LT_SCRIPT(Judge, .ready = judge_ready, .update = judge_update););
// clang-format on

#define JUDGE "<node kind='Node'><script name='Judge'/></node>"

TEST(rays_find_what_a_search_of_every_node_finds) {
    const char *project = console_project(game, JUDGE), *out = scratch_folder();
    const char *wanted = "many checks, many hits, 0 wrong\n";
    assert_string_equal(assert_succeeds(lathe("run", project, "--headless", "--steps", "60")).out,
                        wanted);
    assert_succeeds(lathe("export", project, "-o", out));
    Run exported = run_program(WORDS(format("%s/game", out), "--headless", "--steps", "60"), false);
    assert_string_equal(assert_succeeds(exported).out, wanted);
}

TEST(a_mover_stops_at_a_body_that_has_just_become_solid_in_a_large_scene) {
    const char *project = console_project(
        gate, JUDGE "<node kind='Node' name='Gate' position='100 0' hitbox='20 20'/>"
                    "<node kind='CharacterMover' hitbox='10 10'/>");
    assert_string_equal(assert_succeeds(lathe("run", project, "--headless", "--steps", "1")).out,
                        "x = 85\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_find_what_a_search_of_every_node_finds),
        cmocka_unit_test(a_mover_stops_at_a_body_that_has_just_become_solid_in_a_large_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
