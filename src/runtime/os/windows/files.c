#include "runtime/os/windows/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <shlobj.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    wchar_t text[OS_LONGEST_PATH + 16];
} WidePath;

int windows_error(bool ok) {
    switch (ok ? ERROR_SUCCESS : GetLastError()) {
    case ERROR_SUCCESS:
        return 0;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    default:
        return EIO;
    }
}

// With \\?\ before it, a path may be long, and a name such as "con.save" is a file like any other.
static WidePath wide(const char *path) {
    WidePath whole = {L"\\\\?\\"};
    bool is_plain = path[0] && path[1] == ':' && path[2] == '/' && !strstr(path, "/./") &&
                    !strstr(path, "/../") && !strstr(path, "//");
    wchar_t *start = whole.text + (is_plain ? 4 : 0);
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, start, OS_LONGEST_PATH)) {
        *start = 0;
    }
    for (; (start = wcschr(start, '/')); start++) {
        *start = '\\';
    }
    return whole;
}

static int narrow(const wchar_t *from, char *path) {
    int error =
        windows_error(WideCharToMultiByte(CP_UTF8, 0, from, -1, path, OS_LONGEST_PATH, NULL, NULL));
    for (; !error && (path = strchr(path, '\\')); path++) {
        *path = '/';
    }
    return error;
}

static HANDLE open_file(const char *path, DWORD access, DWORD how) {
    WidePath own = wide(path);
    return CreateFileW(own.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, how, FILE_ATTRIBUTE_NORMAL, NULL);
}

OsFileInfo os_file_info(const char *path) {
    WidePath own = wide(path);
    WIN32_FILE_ATTRIBUTE_DATA info;
    int error = windows_error(GetFileAttributesExW(own.text, GetFileExInfoStandard, &info));
    if (error) {
        return (OsFileInfo){OS_MISSING, .error = error};
    }
    uint64_t size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
    uint64_t changed =
        (uint64_t)info.ftLastWriteTime.dwHighDateTime << 32 | info.ftLastWriteTime.dwLowDateTime;
    return (OsFileInfo){info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
                        .size = size, .stamp = changed * 1000003 + size};
}

int os_read_file(const char *path, size_t *size, char **bytes) {
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return windows_error(false);
    }
    char *all = malloc(*size + 1);
    DWORD got = 0;
    int error = all ? windows_error(ReadFile(file, all, (DWORD)*size, &got, NULL)) : ENOMEM;
    CloseHandle(file);
    if (error) {
        free(all);
        return error;
    }
    all[got] = '\0';
    *bytes = all;
    *size = got;
    return 0;
}

int os_map_file(const char *path, size_t *size, const void **bytes) {
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return windows_error(false);
    }
    *size = (size_t)os_file_info(path).size;
    HANDLE mapping = *size ? CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL) : NULL;
    *bytes = !*size ? "" : mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : NULL;
    int error = windows_error(*bytes != NULL);
    CloseHandle(file);
    return error;
}

// Every file is binary, as on the other systems.
FILE *os_open_file(const char *path, const char *mode) {
    WidePath own = wide(path);
    return _wfopen(own.text, (wchar_t[]){(wchar_t)mode[0], 'b', strchr(mode, '+') ? '+' : 0, 0});
}

// Windows has no stream in memory, but it keeps a temporary file there.
FILE *os_open_bytes(const void *bytes, size_t size) {
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    FILE *file = GetTempPathW(MAX_PATH, folder) && GetTempFileNameW(folder, L"lt", 0, path)
                     ? _wfopen(path, L"w+bTD")
                     : NULL;
    if (file && (fwrite(bytes, 1, size, file) != size || fseek(file, 0, SEEK_SET) != 0)) {
        fclose(file);
        return NULL;
    }
    return file;
}

int os_write_file(const char *path, const char *bytes, size_t size) {
    HANDLE file = open_file(path, GENERIC_WRITE, CREATE_ALWAYS);
    if (file == INVALID_HANDLE_VALUE) {
        return windows_error(false);
    }
    DWORD put = 0;
    int error =
        windows_error(WriteFile(file, bytes, (DWORD)size, &put, NULL) && FlushFileBuffers(file));
    CloseHandle(file);
    return error;
}

// A virus scanner may hold a new file for a moment.
int os_rename(const char *from, const char *to) {
    enum { TRIES = 20, MILLISECONDS_BETWEEN = 10 };
    WidePath old = wide(from), fresh = wide(to);
    int error = EACCES;
    for (int i = 0; i < TRIES && error == EACCES; i++) {
        Sleep(i ? MILLISECONDS_BETWEEN : 0);
        error = windows_error(
            MoveFileExW(old.text, fresh.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    }
    return error;
}

int os_link(const char *from, const char *to) {
    WidePath old = wide(from), fresh = wide(to);
    return windows_error(CreateHardLinkW(fresh.text, old.text, NULL));
}

int os_remove(const char *path) {
    WidePath own = wide(path);
    return windows_error(DeleteFileW(own.text));
}

// Those above it may refuse, as a drive does. Only the last one counts.
int os_make_folders(const char *path) {
    char part[OS_LONGEST_PATH];
    int error = 0;
    for (size_t length = 1; length <= strlen(path); length++) {
        if (path[length] == '/' || !path[length]) {
            snprintf(part, sizeof part, "%.*s", (int)length, path);
            WidePath own = wide(part);
            error = windows_error(CreateDirectoryW(own.text, NULL));
        }
    }
    return os_file_info(path).kind ? 0 : error;
}

int os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    WidePath pattern = wide(path);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(wcscat(pattern.text, L"\\*"), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return windows_error(false);
    }
    do {
        char name[OS_LONGEST_PATH];
        if (!narrow(found.cFileName, name)) {
            visit(user, name);
        }
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return 0;
}

// A folder cannot be locked here.
OsFolderLock os_lock_folder(const char *path) {
    (void)path;
    return (OsFolderLock){-1, false};
}

void os_unlock_folder(OsFolderLock lock) {
    (void)lock;
}

int os_data_folder(char *path) {
    wchar_t folder[MAX_PATH];
    return SHGetFolderPathW(NULL, CSIDL_APPDATA, NULL, SHGFP_TYPE_CURRENT, folder) == S_OK
               ? narrow(folder, path)
               : ENOENT;
}

int os_program_folder(char *path) {
    wchar_t program[OS_LONGEST_PATH];
    int error = windows_error(GetModuleFileNameW(NULL, program, OS_LONGEST_PATH));
    error = error ? error : narrow(program, path);
    if (!error) {
        *strrchr(path, '/') = '\0';
    }
    return error;
}
