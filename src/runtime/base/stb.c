// Few systems have stb as a library, so Lathe holds the parts of it that it uses.
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#define STB_VORBIS_NO_PUSHDATA_API
#include <stb/stb_vorbis.h>
