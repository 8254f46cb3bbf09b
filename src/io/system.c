#define _XOPEN_SOURCE 700    // NOLINT(bugprone-reserved-identifier)
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier)

#include "io/system.h"

#include <stdlib.h>
#include <string.h>
#include <sward/io.h>
#include <sys/stat.h>

static sward_entry entry_of(bool is_plain, int64_t size)
{
    if (!is_plain) {
        return SWARD_ENTRY_OTHER;
    }
    return size > 0 ? SWARD_ENTRY_FILE : SWARD_ENTRY_EMPTY_FILE;
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

typedef wchar_t wide_path[FILENAME_MAX];

static bool widen(const char *path, wide_path wide)
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, FILENAME_MAX)) {
        return true;
    }
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

// MinGW's default C library has no mode "x".
FILE *sward_open_file(const char *path, sward_access access)
{
    static const int flags[] = {[SWARD_READ] = _O_RDONLY,
                                [SWARD_WRITE] = _O_WRONLY | _O_CREAT | _O_TRUNC,
                                [SWARD_WRITE_NEW] = _O_WRONLY | _O_CREAT | _O_EXCL};
    wide_path wide;
    int number =
        widen(path, wide) ? _wopen(wide, flags[access] | _O_BINARY, _S_IREAD | _S_IWRITE) : -1;
    if (number < 0) {
        return NULL;
    }
    FILE *file = _fdopen(number, access == SWARD_READ ? "rb" : "wb");
    if (!file) {
        _close(number);
    }
    return file;
}

int64_t sward_seek(FILE *file, int64_t offset, int origin)
{
    return _fseeki64(file, offset, origin) == 0 ? _ftelli64(file) : -1;
}

sward_entry sward_look_at(const char *path)
{
    wide_path wide;
    wide_path full;
    if (!widen(path, wide)) {
        return SWARD_ENTRY_NONE;
    }
    // Pipes, and devices such as NUL, have no status to ask for.
    if (_wfullpath(full, wide, FILENAME_MAX) && wcsncmp(full, L"\\\\.\\", 4) == 0) {
        return SWARD_ENTRY_OTHER;
    }
    struct _stat64 status;
    return _wstat64(wide, &status) == 0
               ? entry_of((status.st_mode & _S_IFMT) == _S_IFREG, status.st_size)
               : SWARD_ENTRY_NONE;
}

char *sward_follow_links(const char *path)
{
    wide_path wide;
    DWORD share = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = widen(path, wide) ? CreateFileW(wide, 0, share, NULL, OPEN_EXISTING, 0, NULL)
                                    : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return NULL;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide, FILENAME_MAX, 0);
    CloseHandle(file);
    char name[FILENAME_MAX];
    if (length == 0 || length >= FILENAME_MAX ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, sizeof name, NULL, NULL)) {
        return NULL;
    }
    // It comes as \\?\C:\file or \\?\UNC\server\file, which no user would know in a message.
    if (strncmp(name + 4, "UNC\\", 4) == 0) {
        name[6] = '\\';
        return _strdup(name + 6);
    }
    return _strdup(name + 4);
}

// Here, rename refuses to replace a file.
bool sward_move_over(const char *from, const char *to)
{
    wide_path wide_from;
    wide_path wide_to;
    if (!widen(from, wide_from) || !widen(to, wide_to)) {
        return false;
    }
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return true;
    }
    DWORD cause = GetLastError();
    errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

void sward_remove_file(const char *path)
{
    wide_path wide;
    if (widen(path, wide)) {
        _wremove(wide);
    }
}

// Here, stat gives files no numbers.
static bool are_one_file(const char *a, const char *b)
{
    char *first = sward_follow_links(a);
    char *second = sward_follow_links(b);
    const bool same = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

#else

FILE *sward_open_file(const char *path, sward_access access)
{
    static const char *const modes[] = {
        [SWARD_READ] = "rb", [SWARD_WRITE] = "wb", [SWARD_WRITE_NEW] = "wbx"};
    return fopen(path, modes[access]);
}

int64_t sward_seek(FILE *file, int64_t offset, int origin)
{
    return fseeko(file, offset, origin) == 0 ? ftello(file) : -1;
}

sward_entry sward_look_at(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? entry_of(S_ISREG(status.st_mode), status.st_size)
                                    : SWARD_ENTRY_NONE;
}

char *sward_follow_links(const char *path)
{
    return realpath(path, NULL);
}

bool sward_move_over(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void sward_remove_file(const char *path)
{
    remove(path);
}

static bool are_one_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_ino == second.st_ino && first.st_dev == second.st_dev;
}

#endif

bool sward_is_same_file(const char *a, const char *b)
{
    return a && b && (strcmp(a, b) == 0 || are_one_file(a, b));
}
