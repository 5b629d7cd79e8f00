// Reading and saving the volume that a page sculpts.
#include "studio/tab.h"
#include "voxspan/host.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_BYTES_MAX = 1 << 16 };

/// Writes a ball, and returns the name.
static const char *save_ball(const char *name, uint32_t material, bool is_smooth) {
    const vxs_brush ball = {sizeof ball, VXS_BRUSH_BALL, VXS_BRUSH_ADD, material, .radius = 5, .smooth = is_smooth};
    vxs_volume *volume;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    assert_ok(vxs_volume_brush(volume, &ball, NULL));
    assert_ok(vxs_volume_write(volume, name, NULL));
    vxs_volume_destroy(volume);
    return name;
}

static vxs_volume_info take_info(vxs_volume *volume) {
    const vxs_volume_info info = vxs_volume_get_info(volume);
    vxs_volume_destroy(volume);
    return info;
}

static vxs_volume_info info_of_reply(const json_t *reply) {
    static uint8_t file[FILE_BYTES_MAX];
    const char *text = text_of(reply, "volume");
    assert_true(strlen(text) < FILE_BYTES_MAX);
    const int padding = (int)(strlen(text) - strcspn(text, "="));
    const int size = EVP_DecodeBlock(file, (const uint8_t *)text, (int)strlen(text)) - padding;
    assert_true(size > 0);
    vxs_volume *volume;
    assert_ok(vxs_volume_load(file, (size_t)size, NULL, &volume, NULL));
    return take_info(volume);
}

static vxs_volume_info info_of_file(const char *name) {
    vxs_volume *volume;
    assert_ok(vxs_volume_open(name, NULL, &volume, NULL, NULL));
    return take_info(volume);
}

static const json_t *offer(guest *tab, const char *volume, const char *stamp, uint32_t accepted) {
    post(tab, "{`op`: `save`, `volume`: `%s`, `stamp`: `%s`, `accepted`: %u}", volume, stamp, accepted);
    return next_reply(tab);
}

TEST(a_missing_file_is_empty_until_it_is_saved_in_the_format_of_its_name) {
    const char *const names[][2] = {{"new.vxv", "oracle.vxv"}, {"new.VOX", "oracle.vox"}};
    for (int index = 0; index < 2; index++) {
        const char *name = names[index][0];
        guest *tab = open_studio(name), *other = enter(served.token);
        assert_int_equal(info_of_reply(ask(tab, "{`op`: `read`}")).voxels, 0);
        assert_false(file_exists(name));
        const json_t *saved = offer(tab, base64_of_file(save_ball("ball.vxv", 7, false)), "missing", 0);
        assert_string_equal(text_of(saved, "stamp"), text_of(next_file(other), "stamp"));
        assert_true(files_match(name, save_ball(names[index][1], 7, false)));
        assert_int_equal(info_of_reply(ask(tab, "{`op`: `read`}")).hash, info_of_file("ball.vxv").hash);
        assert_string_equal(text_of(tab->reply, "stamp"), text_of(other->hello, "stamp"));
        assert_int_equal(count_events(tab, "file"), 0);
        served_stop();
    }
}

TEST(only_a_change_of_the_bytes_on_disk_stops_a_save) {
    guest *tab = open_studio(save_ball("model.vox", 1, false));
    const char *stamp = text_of(tab->hello, "stamp"), *mine = base64_of_file(save_ball("mine.vxv", 3, false));
    save_ball("model.vox", 2, false);
    assert_string_equal(text_of(offer(tab, mine, stamp, 0), "code"), "changed");
    assert_true(files_match("model.vox", save_ball("theirs.vox", 2, false)));
    save_ball("model.vox", 1, false);
    text_of(offer(tab, mine, stamp, 0), "stamp");
    assert_int_equal(info_of_file("model.vox").hash, info_of_file("mine.vxv").hash);
    served_stop();
}

TEST(nothing_is_written_until_each_loss_is_accepted) {
    guest *tab = open_studio(save_ball("model.vox", 1, false));
    const char *stamp = text_of(tab->hello, "stamp"), *smooth = base64_of_file(save_ball("smooth.vxv", 2, true));
    assert_int_equal(whole_of(offer(tab, smooth, stamp, 0), "losses"), VXS_LOSS_DENSITY);
    assert_int_equal(whole_of(offer(tab, smooth, stamp, VXS_LOSS_NAMES), "losses"), VXS_LOSS_DENSITY);
    assert_true(files_match("model.vox", save_ball("before.vox", 1, false)));
    text_of(offer(tab, smooth, stamp, VXS_LOSS_DENSITY), "stamp");
    assert_true(files_match("model.vox", save_ball("after.vox", 2, true)));
    served_stop();
}

TEST(a_save_that_is_refused_changes_nothing) {
    guest *tab = open_studio(save_ball("model.vxv", 1, false));
    const char *stamp = text_of(tab->hello, "stamp"), *mine = base64_of_file(save_ball("mine.vxv", 3, true));
    assert_denied(tab, "'volume' is missing", "{`op`: `save`, `stamp`: `%s`}", stamp);
    assert_denied(tab, "'stamp' is missing", "{`op`: `save`, `volume`: `%s`}", mine);
    text_of(offer(tab, "", stamp, 0), "error");
    text_of(offer(tab, "not base 64!", stamp, 0), "error");
    for (size_t length = 1; length + 4 < strlen(mine); length += 1 + length / 3) {
        char *cut = strndup(mine, length);
        text_of(offer(tab, cut, stamp, 0), "error");
        free(cut);
    }
    served_limit_files(10);
    assert_contains(text_of(offer(tab, mine, stamp, 0), "error"), "cannot write");
    served_limit_files(UINT64_MAX);
    assert_true(files_match("model.vxv", save_ball("before.vxv", 1, false)));
    served_stop();
}

TEST(a_damaged_file_is_named_and_can_be_saved_over) {
    guest *tab = open_studio(save_text("broken.vox", "VOX damaged"));
    assert_denied(tab, "broken.vox", "{`op`: `read`}");
    text_of(offer(tab, base64_of_file(save_ball("mine.vxv", 3, false)), text_of(tab->hello, "stamp"), 0), "stamp");
    assert_int_equal(info_of_reply(ask(tab, "{`op`: `read`}")).hash, info_of_file("mine.vxv").hash);
    served_stop();
}

TEST(text_is_what_the_command_makes) {
    guest *tab = open_studio("text.vxv");
    const vxs_volume_info info = info_of_reply(ask(tab, "{`op`: `text`, `text`: `Hi`, `height`: 20, `depth`: 3}"));
    run(0, "voxspan voxelize --text Hi --height 20 --depth 3 -o oracle.vxv");
    assert_true(info.voxels > 0);
    assert_int_equal(info.voxels, info_of_file("oracle.vxv").voxels);
    assert_denied(tab, "'text' is missing", "{`op`: `text`}");
    assert_denied(tab, "material", "{`op`: `text`, `text`: `Hi`, `material`: 256}");
    assert_denied(tab, "voxels high", "{`op`: `text`, `text`: `Hi`, `height`: 4000000000}");
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_missing_file_is_empty_until_it_is_saved_in_the_format_of_its_name),
        SERVER_TEST(only_a_change_of_the_bytes_on_disk_stops_a_save),
        SERVER_TEST(nothing_is_written_until_each_loss_is_accepted),
        SERVER_TEST(a_save_that_is_refused_changes_nothing),
        SERVER_TEST(a_damaged_file_is_named_and_can_be_saved_over),
        SERVER_TEST(text_is_what_the_command_makes),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
