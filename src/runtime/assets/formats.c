#include "runtime/assets/formats.h"

#include "runtime/base/vec.h"

#include <string.h>

enum { ANYWHERE = -1, HEAD = 1024 }; // Within the first so many bytes.

typedef enum { REFUSED, READ, IMPORTED } Support;

typedef struct {
    const char *name;
    LtAsset kind;
    Support support;
    int at;
    const char *mark;
    size_t size;
} Format;

#define AT(at, mark) at, mark, sizeof(mark) - 1

// The first that matches counts.
static const Format formats[] = {
    {"a PNG picture", LT_ASSET_IMAGE, READ, AT(0, "\x89PNG")},
    {"a JPEG picture", LT_ASSET_IMAGE, READ, AT(0, "\xff\xd8\xff")},
    {"a GIF picture", LT_ASSET_IMAGE, READ, AT(0, "GIF8")},
    {"a WebP picture", LT_ASSET_IMAGE, IMPORTED, AT(8, "WEBP")},
    {"an AVIF picture", LT_ASSET_IMAGE, REFUSED, AT(4, "ftypavi")},
    {"a HEIC picture", LT_ASSET_IMAGE, REFUSED, AT(4, "ftyphe")},
    {"a HEIC picture", LT_ASSET_IMAGE, REFUSED, AT(4, "ftypmif1")},
    {"a JPEG XL picture", LT_ASSET_IMAGE, REFUSED, AT(0, "\xff\x0a")},
    {"a JPEG XL picture", LT_ASSET_IMAGE, REFUSED, AT(4, "JXL ")},
    {"a JPEG 2000 picture", LT_ASSET_IMAGE, REFUSED, AT(4, "jP  ")},
    {"a TIFF picture", LT_ASSET_IMAGE, REFUSED, AT(0, "II*\0")},
    {"a TIFF picture", LT_ASSET_IMAGE, REFUSED, AT(0, "MM\0*")},
    {"a QOI picture", LT_ASSET_IMAGE, REFUSED, AT(0, "qoif")},
    {"a DDS texture", LT_ASSET_IMAGE, REFUSED, AT(0, "DDS ")},
    {"a KTX texture", LT_ASSET_IMAGE, REFUSED, AT(1, "KTX ")},
    {"an OpenEXR picture", LT_ASSET_IMAGE, REFUSED, AT(0, "v/1\x01")},
    {"a GIMP file", LT_ASSET_IMAGE, REFUSED, AT(0, "gimp xcf")},
    {"a Krita file", LT_ASSET_IMAGE, REFUSED, AT(38, "application/x-krita")},
    {"a PDF document", LT_ASSET_IMAGE, REFUSED, AT(0, "%PDF")},
    {"a WAV sound", LT_ASSET_SOUND, READ, AT(8, "WAVE")},
    {"an Opus sound", LT_ASSET_SOUND, IMPORTED, AT(28, "OpusHead")},
    {"a FLAC sound", LT_ASSET_SOUND, IMPORTED, AT(29, "FLAC")},
    {"an Ogg sound", LT_ASSET_SOUND, READ, AT(0, "OggS")},
    {"a FLAC sound", LT_ASSET_SOUND, IMPORTED, AT(0, "fLaC")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "ID3")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "\xff\xfb")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "\xff\xfa")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "\xff\xf3")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "\xff\xf2")},
    {"an MP3 sound", LT_ASSET_SOUND, IMPORTED, AT(0, "\xff\xe3")},
    {"an AAC sound", LT_ASSET_SOUND, REFUSED, AT(0, "\xff\xf1")},
    {"an MP4 or M4A file", LT_ASSET_SOUND, REFUSED, AT(4, "ftyp")},
    {"an AIFF sound", LT_ASSET_SOUND, IMPORTED, AT(8, "AIF")},
    {"a WMA sound", LT_ASSET_SOUND, REFUSED, AT(0, "\x30\x26\xb2\x75")},
    {"a WebM or Matroska file", LT_ASSET_SOUND, REFUSED, AT(0, "\x1a\x45\xdf\xa3")},
    {"a MIDI file", LT_ASSET_SOUND, REFUSED, AT(0, "MThd")},
    {"a tracker module", LT_ASSET_SOUND, REFUSED, AT(0, "Extended Module")},
    {"a tracker module", LT_ASSET_SOUND, REFUSED, AT(0, "IMPM")},
    {"a tracker module", LT_ASSET_SOUND, REFUSED, AT(1080, "M.K.")},
    {"a TrueType font", LT_ASSET_FONT, READ, AT(0, "\0\x01\0\0\0")},
    {"an OpenType font", LT_ASSET_FONT, READ, AT(0, "OTTO")},
    {"a WOFF font", LT_ASSET_FONT, READ, AT(0, "wOF")},
    {"a BMFont bitmap font", LT_ASSET_FONT, IMPORTED, AT(0, "info face=")},
    {"a binary BMFont file", LT_ASSET_FONT, REFUSED, AT(0, "BMF\x03")},
    {"a BDF bitmap font", LT_ASSET_FONT, IMPORTED, AT(0, "STARTFONT")},
    {"an Aseprite file", LT_ASSET_IMAGE, IMPORTED, AT(4, "\xe0\xa5")},
    {"a Windows icon", LT_ASSET_IMAGE, REFUSED, AT(0, "\0\0\x01\0")},
    {"an SVG picture", LT_ASSET_IMAGE, IMPORTED, AT(ANYWHERE, "<svg")},
    {"a web page", LT_ASSET_NONE, REFUSED, AT(ANYWHERE, "<html")},
};

static bool matches(const Format *format, const uint8_t *bytes, size_t size) {
    size_t at = format->at == ANYWHERE ? 0 : (size_t)format->at;
    for (size_t last = format->at == ANYWHERE ? HEAD : at; at <= last && at + format->size <= size;
         at++) {
        if (memcmp(bytes + at, format->mark, format->size) == 0) {
            return true;
        }
    }
    return false;
}

static const Format *format_of(const uint8_t *bytes, size_t size) {
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (matches(format, bytes, size)) {
            return format;
        }
    }
    return NULL;
}

bool format_is_imported(const uint8_t *bytes, size_t size, LtAsset kind) {
    const Format *format = format_of(bytes, size);
    return format && format->kind == kind && format->support == IMPORTED;
}

const char *format_fault(const uint8_t *bytes, size_t size, LtAsset kind) {
    static const char *const wanted[] = {[LT_ASSET_IMAGE] = "PNG or JPEG",
                                         [LT_ASSET_SOUND] = "Ogg Vorbis, FLAC, MP3 or WAV",
                                         [LT_ASSET_FONT] =
                                             "TrueType, OpenType or a BMFont text file"};
    const Format *format = format_of(bytes, size);
    if (format && format->kind != kind) {
        return lt_intern("is %s, which cannot be used here; correct the path", format->name);
    }
    return format && format->support == REFUSED
               ? lt_intern("is %s, a format that is not supported; export it as %s", format->name,
                           wanted[kind])
               : NULL;
}

LtAsset asset_kind_by_name(const char *path) {
    static const char *const extensions[] = {
        [LT_ASSET_IMAGE] = " png jpg jpeg bmp tga gif webp svg ase aseprite ",
        [LT_ASSET_SOUND] = " wav ogg oga mp3 flac opus aif aiff ",
        [LT_ASSET_FONT] = " ttf ttc otf woff woff2 fnt bdf pcf ",
        [LT_ASSET_MODEL] = " glb gltf obj fbx ",
        [LT_ASSET_SHADER] = " glsl "};
    const char *dot = strrchr(path, '.');
    char wanted[12] = " ";
    size_t length = dot && !strchr(dot, ' ') ? strlen(dot) : sizeof wanted;
    for (size_t i = 1; length < sizeof wanted - 1 && i <= length; i++) {
        wanted[i] = i == length ? ' ' : (char)(dot[i] | 0x20);
    }
    for (LtAsset kind = LT_ASSET_IMAGE; wanted[1] && kind < COUNT_OF(extensions); kind++) {
        if (strstr(extensions[kind], wanted)) {
            return kind;
        }
    }
    return LT_ASSET_NONE;
}
