// Players do not have libstb, so a game holds the parts of it that it uses.
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>

#define STBI_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#define STB_VORBIS_NO_STDIO
#include <stb/stb_vorbis.h>
