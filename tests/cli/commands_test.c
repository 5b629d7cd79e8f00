#include "cli/program.h"

#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(help_shows_examples_on_standard_output) {
    static const char *const names[] = {"bake", "info", "query", "path", "render"};
    for (size_t index = 0; index < sizeof names / sizeof *names; index++) {
        char command[64];
        assert_contains(run(0, "voxspan --help").out, names[index]);
        snprintf(command, sizeof command, index % 2 ? "voxspan %s --help" : "voxspan help %s", names[index]);
        outcome help = run(0, command);
        assert_contains(help.out, "Examples:");
        assert_contains(strstr(help.out, "Examples:"), names[index]);
        assert_string_equal(help.err, "");
    }
    assert_contains(run(0, "voxspan help planet render").out, "Usage: voxspan planet render");
    assert_contains(run(0, "voxspan help help").out, "Commands:");
    assert_string_equal(run(0, "voxspan --version").out, "voxspan " VXS_VERSION "\n");
}

TEST(wrong_usage_exits_with_2_and_says_what_is_wrong) {
    static const char *const rows[][2] = {
        {"voxspan", "Usage"},
        {"voxspan cook", "no command 'cook'"},
        {"voxspan bake", "needs more arguments"},
        {"voxspan bake yard.obj", "needs -o"},
        {"voxspan bake yard.obj -o", "-o needs a value"},
        {"voxspan bake yard.obj more.obj -o new.vxs", "several inputs need a folder"},
        {"voxspan info yard.vxs more.vxs", "unexpected argument 'more.vxs'"},
        {"voxspan bake yard.obj -o new.vxs --fast", "no option --fast"},
        {"voxspan bake yard.obj -o new.vxs --height 2", "no option --height"},
        {"voxspan bake yard.obj -o new.vxs --height=2", "no option --height=2"},
        {"voxspan bake yard.obj -o new.vxs --cell=0", "--cell wants a number"},
        {"voxspan render yard.vxs -o new.png --frame unity", "no option --frame"},
        {"voxspan bake yard.obj -o new.vxs --cell 0", "--cell wants a number from 0.01 to 10000, not '0'"},
        {"voxspan bake yard.obj -o new.vxs --cell 1,5", "not '1,5'"},
        {"voxspan bake yard.obj -o new.vxs --cell 25cm", "not '25cm'"},
        {"voxspan bake yard.obj -o new.vxs --scale nan", "--scale"},
        {"voxspan bake yard.obj -o new.vxs --region 100", "a power of two"},
        {"voxspan bake yard.obj -o new.vxs --threads 1.5", "a whole number"},
        {"voxspan bake yard.obj -o new.vxs --flags lava", "MATERIAL=BITS"},
        {"voxspan bake yard.obj -o new.vxs --flags lava=65536", "MATERIAL=BITS"},
        {"voxspan bake yard.obj -o ./yard.obj", "is the input"},
        {"voxspan path yard.vxs 0,0 1,1", "three numbers"},
        {"voxspan path yard.vxs 0,0 1,1,1,1", "three numbers"},
        {"voxspan path yard.vxs 0,0,0 1,1,x", "'1,1,x'"},
        {"voxspan path yard.vxs 0,0,0 1,1,1 --drop -1", "--drop"},
        {"voxspan render yard.vxs", "needs -o"},
        {"voxspan render yard.vxs -o yard.vxs", "is the input"},
        {"voxspan render yard.vxs -o new.jpg", ".png"},
        {"voxspan render yard.vxs -o new.png --view side", "oblique or top"},
        {"voxspan render yard.vxs -o new.png --size 100x99999", "WIDTHxHEIGHT"},
        {"voxspan voxelize --tree oak -o new.vox --seed 5e9", "from 0 to 4294967295,"},
        {"voxspan bake yard.obj -o=", "--output wants a name"},
        {"voxspan bake yard.obj -o -", "standard output"},
        {"voxspan bake yard.obj -o /dev/stdout", "standard output"},
        {"voxspan bake scene.json -o yard.obj", "another kind of file"},
        {"voxspan coarsen yard.vxs -o new.PNG", "another kind of file"},
        {"voxspan catalog kit.json --piece wall -o wall.glb", "another kind of file"},
        {"voxspan planet bake -o home.vxp", "another kind of file"},
        {"voxspan path yard.vxs 0,0,0 1,0,1 --view top", "--view is for --picture"},
        {"voxspan fly yard.vxs 0,0,0 1,0,1 --cut 2", "--cut is for --picture"},
        {"voxspan query yard.vxs --size 64x64", "--size is for --picture"},
        {"voxspan diff yard.vxs yard.vxs --color height", "--color is for --picture"},
        {"voxspan catalog kit.json --piece wall --yaw 30", "--yaw is for --picture"},
        {"voxspan render yard.vxs -o new.png --scale 2", "--scale is for a volume"},
        {"voxspan explain yard.vxs 0,0,0 --cell 0.1", "--cell is for a scene or a mesh"},
        {"voxspan explain yard.vxs 0,0,0 --scale 2", "--scale is for"},
        {"voxspan studio gone.obj --seed 7 --no-open", "--seed is for planets"},
        {"voxspan studio gone.obj --world yard.vxs --no-open", "--world is for a catalog"},
        {"voxspan studio gone.vox --catalog kit.json --no-open", "--catalog is for a mesh"},
        {"voxspan studio --planet --catalog kit.json --no-open", "--catalog is for a mesh"},
    };
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        outcome refusal = run(2, rows[index][0]);
        assert_contains(refusal.err, rows[index][1]);
        assert_string_equal(refusal.out, "");
    }
    assert_false(file_exists("new.vxs") || file_exists("new.png"));
}

TEST(a_bake_says_one_line_and_info_reads_its_options_back) {
    outcome baked = run(0, "voxspan bake --cell=1 --height-step 0.5 --scale 2 --region 32 --flags lava=0x10 "
                           "--flags lava=1 -o big.vxs -- yard.obj");
    assert_contains(baked.out, "big.vxs: 18 triangles became 1616 spans in 40 x 8.5 x 40 m; ");
    assert_string_equal(strchr(baked.out, '\n'), "\n");
    assert_string_equal(baked.err, "");
    outcome info = run(0, "voxspan info big.vxs --json");
    assert_contains(info.out,
                    "{\"cell\": 1.0, \"height_step\": 0.5, \"region\": 32, \"regions\": 4, \"columns\": 1600, "
                    "\"spans\": 1616, \"memory_bytes\": ");
    assert_contains(info.out, "\"bounds\": {\"min\": [-20.0, -0.5, -20.0], \"max\": [20.0, 8.0, 20.0]}");
    assert_contains(info.out, "{\"name\": \"grass\", \"flags\": 0}, {\"name\": \"lava\", \"flags\": 17}");
    info = run(0, "voxspan info big.vxs");
    assert_contains(info.out, "40 x 8.5 x 40 m, from -20,-0.5,-20 to 20,8,20");
    assert_contains(info.out, "lava (flags 17)");
}

TEST(an_uncompressed_file_holds_the_same_world) {
    run(0, "voxspan bake yard.obj -o plain.vxs --flags lava=4 --uncompressed --threads 3");
    assert_false(files_match("yard.vxs", "plain.vxs"));
    char *packed = strdup(run(0, "voxspan info yard.vxs --json").out);
    assert_string_equal(run(0, "voxspan info plain.vxs --json").out, packed);
    free(packed);
}

TEST(a_failure_names_the_file_and_the_cure_and_keeps_the_old_world) {
    static const char *const rows[][3] = {
        {"voxspan bake absent.obj -o old.vxs", "absent.obj", "No such file"},
        {"voxspan bake yard.obj -o old.vxs --flags lav=1", "yard.obj has no material 'lav'", "  lava\n"},
        {"voxspan bake yard.obj -o old.vxs --scale 50000", "yard.obj", "--scale 0.01"},
        {"voxspan bake yard.obj -o nowhere/new.vxs", "nowhere/new.vxs", "No such file"},
        {"voxspan info yard.obj", "yard.obj", "'voxspan bake' makes one"},
        {"voxspan bake hills.png -o old.vxs", "hills.png", "\"heightmaps\""},
        {"voxspan studio gone.obj --host localhost --no-open", "gone.obj", "No such file"},
        {"voxspan query absent.vxs", "absent.vxs", "No such file"},
        {"voxspan path yard.vxs 0,0,0 1,0,1 --radius 99", "yard.vxs", "radius"},
        {"voxspan render yard.vxs -o nowhere/new.png --size 16x16", "nowhere/new.png", "No such file"},
    };
    save_text("hills.png", "pixels");
    save_text("old.vxs", "precious");
    save_text("copy.vxs", "precious");
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        outcome failure = run(1, rows[index][0]);
        assert_contains(failure.err, rows[index][1]);
        assert_contains(failure.err, rows[index][2]);
        assert_string_equal(failure.out, "");
        assert_true(files_match("old.vxs", "copy.vxs"));
    }
}

TEST(a_world_may_have_an_engine_s_own_ending) {
    run(0, "voxspan bake yard.obj -o=yard.bytes --flags lava=4");
    assert_true(files_match("yard.vxs", "yard.bytes"));
    assert_contains(run(0, "voxspan explain yard.bytes 0,0,0").out, "can stand");
}

TEST(a_room_in_centimetres_is_baked_with_a_warning) {
    save_text("room.obj", "v 0 0 0\nv 0 0 400\nv 500 0 400\nv 500 0 0\nv 500 280 0\nf 1 2 3 4\nf 1 4 5\n");
    assert_contains(run(0, "voxspan bake room.obj -o room.vxs --cell 2").err, "--scale 0.01");
    assert_string_equal(run(0, "voxspan bake room.obj -o room.vxs --scale 0.01").err, "");
    assert_string_equal(run(0, "voxspan bake room.obj -o room.vxs --cell 2 --scale 1").err, "");
}

TEST(a_flat_level_in_centimetres_gets_a_warning_too) {
    save_text("field.obj", "v 0 0 0\nv 0 0 15000\nv 15000 0 15000\nv 15000 0 0\nf 1 2 3 4\n");
    assert_contains(run(0, "voxspan bake field.obj -o field.vxs --cell 100").err, "225 square km");
    assert_string_equal(run(0, "voxspan bake field.obj -o field.vxs --cell 100 --scale 1").err, "");
}

TEST(a_terminal_sees_progress_and_ctrl_c_leaves_no_file) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_that(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0, "no terminal");
    int screen = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    // 400 million columns: the bake is far from done when it first shows a percentage.
    pid_t child =
        program_start("voxspan bake yard.obj -o cancelled.vxs --scale 250 --threads 1", screen, screen, screen);
    close(screen);
    char shown[4096] = {0};
    bool interrupted = false;
    for (ssize_t used = 0, got; (got = read(terminal, shown + used, sizeof shown - 1 - (size_t)used)) > 0; used += got)
        if (!interrupted && strstr(shown, "Baking "))
            interrupted = kill(child, SIGINT) == 0;
    assert_int_equal(program_wait(child), 128 + SIGINT);
    assert_contains(shown, "cancelled; nothing was written");
    glob_t left;
    assert_int_equal(glob("*cancelled*", 0, NULL, &left), GLOB_NOMATCH);
    close(terminal);
}

TEST(a_path_is_printed_however_its_points_are_typed) {
    static const char *const commands[] = {
        "voxspan path yard.vxs -.5,0,-1 -8.5,0,5",
        "voxspan path yard.vxs -0.5 0 -1 -8.5 0 5",
        "voxspan path --radius 0.3 yard.vxs [-0.5, 0, -1] --climb 1 (-8.5, 1, 5)",
    };
    for (size_t index = 0; index < sizeof commands / sizeof *commands; index++)
        assert_string_equal(run(0, commands[index]).out, "A path of 10.0 m, through 2 points:\n"
                                                         "     0.0 m  -0.5,0,-1\n"
                                                         "    10.0 m  -8.5,0,5\n");
    char *reply = strdup(run(0, "voxspan path yard.vxs 0,0,0 5,0,0 --radius 1 --exact --json").out);
    const char *request = "{\"op\":\"path\",\"from\":[0,0,0],\"to\":[5,0,0],\"agent\":{\"radius\":1},\"exact\":true}";
    assert_string_equal(run_with_input(0, "voxspan query yard.vxs", request).out, reply);
    free(reply);
}

TEST(a_goal_out_of_reach_fails_unless_a_part_will_do) {
    assert_contains(run(1, "voxspan path yard.vxs 0,0,0 -8,0,0 --avoid 4 --picture none.png").err, "--partial");
    assert_false(file_exists("none.png"));
    assert_contains(run(1, "voxspan path yard.vxs 0,0,0 -8,0,0 --avoid 4 --json").out, "\"unreachable\"");
    assert_contains(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --avoid 4 --partial").out, "A partial path of ");
}

TEST(a_path_takes_costs_and_jumps_and_a_flight_goes_over_the_wall) {
    assert_contains(run(1, "voxspan path yard.vxs 0,0,0 -8,0,0 --cost lava=never").err, "no route");
    assert_contains(run(2, "voxspan path yard.vxs 0,0,0 -8,0,0 --cost lava").err, "road=0.5");
    assert_contains(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --cost lav=never").err, "no material 'lav'");
    assert_contains(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --zone-cost lava=2").err, "no zone 'lava'");
    assert_string_equal(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --cost lava=2").err, "");
    assert_contains(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --range 3").out, "A path of 5.0 m");
    assert_contains(run(0, "voxspan path yard.vxs 0,0,0 -8,0,0 --avoid 4 --jump 1 --size 64x40 --picture jump.png").out,
                    "by a jump");
    assert_contains(run(0, "voxspan fly yard.vxs 0,0,-5 5,0,-5 --size 64x40 --picture flight.png").out, ",3,-5\n");
    assert_true(file_exists("jump.png") && file_exists("flight.png"));
    assert_contains(run(0, "voxspan fly yard.vxs 0,0,-5 5,0,-5 --band 0,2.5 --json").out, "\"length\": 2");
    assert_contains(run(1, "voxspan fly yard.vxs 0,0,-5 5,0,-5 --medium water").err, "no flight");
}

TEST(a_point_without_floor_is_offered_one_that_works) {
    static const char *const rows[][2] = {{"14,0,1", "9.99,0,1"},
                                          {"-3,9,-3", "-3,4,-3"},
                                          {"-1,5,-3", "-1,0,-3"},
                                          {"7,-900,7", "7,0,7"},
                                          {"-900,-900,1", "-10,0,1"}};
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        char command[128], offer[64];
        snprintf(command, sizeof command, "voxspan path yard.vxs 0,0,0 %s", rows[index][0]);
        snprintf(offer, sizeof offer, "It can stand at %s, ", rows[index][1]);
        outcome failure = run(1, command);
        assert_contains(failure.err, "above or below TO");
        assert_null(strstr(failure.err, "FROM"));
        assert_contains(failure.err, offer);
        snprintf(command, sizeof command, "voxspan path yard.vxs %s %s", rows[index][1], rows[index][1]);
        run(0, command);
    }
}

TEST(each_option_of_the_view_changes_the_picture) {
    static const char *const options[] = {
        "--view top", "--colour height", "--color walkable", "--cut 1", "--area 5,5,-5,-5", "--yaw -90", "--pitch 60",
    };
    assert_string_equal(run(0, "voxspan render yard.vxs -o plain.png --size 80x48").out, "plain.png: 80 x 48 pixels\n");
    size_t size;
    char *png = load_bytes("plain.png", &size);
    assert_true(size > 24);
    assert_memory_equal(png + 12, "IHDR\0\0\0\x50\0\0\0\x30", 12);
    free(png);
    for (size_t index = 0; index < sizeof options / sizeof *options; index++) {
        char command[128];
        snprintf(command, sizeof command, "voxspan render yard.vxs -o other.png --size 80x48 %s", options[index]);
        run(0, command);
        assert_that(!files_match("plain.png", "other.png"), "%s changes nothing", options[index]);
    }
    run(0, "voxspan render yard.vxs -o other.png --size 80x48 --threads 3");
    assert_true(files_match("plain.png", "other.png"));
    run(0, "voxspan path yard.vxs 0,0,0 5,0,0 --picture other.png --size 80x48");
    assert_false(files_match("plain.png", "other.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_shows_examples_on_standard_output),
        cmocka_unit_test(wrong_usage_exits_with_2_and_says_what_is_wrong),
        cmocka_unit_test(a_bake_says_one_line_and_info_reads_its_options_back),
        cmocka_unit_test(an_uncompressed_file_holds_the_same_world),
        cmocka_unit_test(a_failure_names_the_file_and_the_cure_and_keeps_the_old_world),
        cmocka_unit_test(a_world_may_have_an_engine_s_own_ending),
        cmocka_unit_test(a_room_in_centimetres_is_baked_with_a_warning),
        cmocka_unit_test(a_flat_level_in_centimetres_gets_a_warning_too),
        cmocka_unit_test(a_terminal_sees_progress_and_ctrl_c_leaves_no_file),
        cmocka_unit_test(a_path_is_printed_however_its_points_are_typed),
        cmocka_unit_test(a_goal_out_of_reach_fails_unless_a_part_will_do),
        cmocka_unit_test(a_path_takes_costs_and_jumps_and_a_flight_goes_over_the_wall),
        cmocka_unit_test(a_point_without_floor_is_offered_one_that_works),
        cmocka_unit_test(each_option_of_the_view_changes_the_picture),
    };
    return cmocka_run_group_tests(tests, scratch_enter_with_yard, scratch_leave);
}
