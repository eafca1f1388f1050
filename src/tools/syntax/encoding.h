// How a file's bytes spell its characters. Only XML may be anything but UTF-8.
#pragma once

typedef enum { ENCODING_UTF8, ENCODING_LATIN1, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;
