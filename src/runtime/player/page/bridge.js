// For Emscripten's linker: the functions of runtime/platform/web/page.h, which turn C's values into the
// page's. Emscripten's own helpers for text are asked for differently from one version to the next,
// so they are not used.
var bridge = {
  $pageText: function (start) {
    return start ? new TextDecoder().decode(HEAPU8.subarray(start, HEAPU8.indexOf(0, start))) : '';
  },
  page_read_pack: function (into) {
    HEAPU8.set(Module.page.pack, into);
  },
  page_offer_report: function (text, size, notice) {
    Module.page.offerReport(HEAPU8.slice(text, text + size), pageText(notice));
  },
  page_fit: function (width, height, prefersWhole, expands) {
    Module.page.fit(width, height, prefersWhole, expands);
  },
  page_offer_control: function (name) {
    Module.page.offerControl(pageText(name));
  },
  page_avoid: function (x, y, width, height) {
    Module.page.avoid(x, y, width, height);
  },
  page_describe: function () {
    Module.page.describe();
  },
  page_window: function (title, fullScreen, pointer) {
    Module.page.followWindow(pageText(title), !!fullScreen, pointer);
  },
  page_picture: function (isCursor, pixels, width, height, x, y) {
    Module.page.showPicture(isCursor, HEAPU8.slice(pixels, pixels + 4 * width * height), width, x, y);
  },
  page_rumble: function (pad, strength, seconds) {
    Module.page.rumble(pad, strength, seconds);
  },
  page_copy: function (text) {
    Module.page.copy(pageText(text));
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
  page_store: function (verb, copy, game, formerGame, slot, text, answer) {
    var result = Module.page.store(verb, copy, pageText(game), pageText(formerGame), pageText(slot),
      pageText(text));
    if (result.text !== undefined) {
      var bytes = new TextEncoder().encode(result.text + '\0'), own = _malloc(bytes.length);
      HEAPU8.set(bytes, own);
      HEAPU32[answer >> 2] = own;
    }
    return result.outcome;
  },

  // There are no files, and Emscripten's stand-ins would say that all is well. 44 is its ENOENT.
  __syscall_open: function () { return -44; },
  __syscall_openat: function () { return -44; },
  __syscall_stat64: function () { return -44; },
};
Object.keys(bridge).forEach(function (name) {
  if (name.indexOf('page_') === 0) bridge[name + '__deps'] = ['$pageText', 'malloc'];
});
mergeInto(LibraryManager.library, bridge);
