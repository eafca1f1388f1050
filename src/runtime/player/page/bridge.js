// For Emscripten's linker: the functions of runtime/platform/web/page.h, which turn C's values into the
// page's.
mergeInto(LibraryManager.library, {
  page_fit: function (width, height, prefersWhole, expands) {
    Module.page.fit(width, height, prefersWhole, expands);
  },
  page_offer_control: function (name) {
    Module.page.offerControl(UTF8ToString(name));
  },
  page_describe: function () {
    Module.page.describe();
  },
  page_window: function (title, fullScreen, pointer) {
    Module.page.followWindow(UTF8ToString(title), !!fullScreen, pointer);
  },
  page_picture: function (isCursor, pixels, width, height, x, y) {
    Module.page.showPicture(isCursor, HEAPU8.slice(pixels, pixels + 4 * width * height), width, x, y);
  },
  page_rumble: function (pad, strength, seconds) {
    Module.page.rumble(pad, strength, seconds);
  },
  page_copy: function (text) {
    Module.page.copy(UTF8ToString(text));
  },
  page_ask_for_clipboard: function () {
    Module.page.readClipboard();
  },
  page_edit: function (isEditing, x, y) {
    Module.page.edit(!!isEditing, x, y);
  },
  page_sound_wanted: function () {
    return Module.page.soundWanted();
  },
  page_sound_play: function (samples, frames, rate) {
    Module.page.playSound(HEAPF32.subarray(samples >> 2, (samples >> 2) + 2 * frames), rate);
  },
  page_store__deps: ['malloc'],
  page_store: function (verb, copy, game, formerGame, slot, text, answer) {
    var result = Module.page.store(verb, copy, UTF8ToString(game), UTF8ToString(formerGame),
      UTF8ToString(slot), UTF8ToString(text));
    if (result.text !== undefined) {
      var size = lengthBytesUTF8(result.text) + 1;
      var copy = _malloc(size);
      stringToUTF8(result.text, copy, size);
      HEAPU32[answer >> 2] = copy;
    }
    return result.outcome;
  },

  // There are no files, and Emscripten's stand-ins would say that all is well. 44 is its ENOENT.
  __syscall_open: function () { return -44; },
  __syscall_openat: function () { return -44; },
  __syscall_stat64: function () { return -44; },
});
