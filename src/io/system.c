// Older versions of glibc have the file locks of POSIX.1-2024 only by this name.
#define _GNU_SOURCE          // NOLINT(bugprone-reserved-identifier)
#define _FILE_OFFSET_BITS 64 // NOLINT(bugprone-reserved-identifier)

#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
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

FILE *sward_open_file(const char *path, sward_access access)
{
    wide_path wide;
    return widen(path, wide) ? _wfopen(wide, access == SWARD_READ ? L"rb" : L"wb") : NULL;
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

bool sward_is_read_only(const char *path)
{
    wide_path wide;
    return widen(path, wide) && _waccess(wide, 2) != 0 && errno == EACCES;
}

// Here, a file cannot be removed while it is open, so that is the claim.
int sward_claim_file(const char *path)
{
    wide_path wide;
    sward_remove_file(path);
    return widen(path, wide)
               ? _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_NOINHERIT, _S_IREAD | _S_IWRITE)
               : -1;
}

// Here, rename refuses to replace a file. Nor can an open one be replaced, and scanners and
// indexers open any file for a moment after it is written.
static bool move_over(const char *from, const char *to)
{
    enum {
        TRIES = 20,
        PAUSE_MILLISECONDS = 50
    };
    wide_path wide_from;
    wide_path wide_to;
    if (!widen(from, wide_from) || !widen(to, wide_to)) {
        return false;
    }
    for (int i = 0; i < TRIES; ++i) {
        if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
            return true;
        }
        const DWORD cause = GetLastError();
        if (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) {
            errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT : EIO;
            return false;
        }
        Sleep(PAUSE_MILLISECONDS);
    }
    errno = EBUSY;
    return false;
}

bool sward_settle_claim(int claim, const char *path, const char *to)
{
    _close(claim);
    const bool moved = to && move_over(path, to);
    const int cause = errno;
    if (!moved) {
        sward_remove_file(path);
    }
    errno = cause;
    return moved;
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

#include <unistd.h>

FILE *sward_open_file(const char *path, sward_access access)
{
    return fopen(path, access == SWARD_READ ? "rb" : "wb");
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

bool sward_is_read_only(const char *path)
{
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0 && errno == EACCES;
}

// The lock is on the first byte, far from SQLite's. Its last holder may have moved the file away.
static bool take_lock(int claim, const char *path, bool is_new)
{
    struct flock lock = {.l_type = F_WRLCK, .l_len = 1};
    struct stat held;
    struct stat named;

    // Some network drives keep no locks, and there no file is ever taken over.
    return (fcntl(claim, F_OFD_SETLK, &lock) == 0 ||
            (is_new && errno != EAGAIN && errno != EACCES)) &&
           fstat(claim, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino;
}

static int open_locked(const char *path, int flags)
{
    const int claim = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | flags, 0666);
    if (claim < 0 || take_lock(claim, path, flags & O_CREAT)) {
        return claim;
    }
    close(claim);
    errno = EEXIST;
    return -1;
}

int sward_claim_file(const char *path)
{
    const int abandoned = open_locked(path, 0);
    if (abandoned >= 0) {
        sward_settle_claim(abandoned, path, NULL);
    }
    return open_locked(path, O_CREAT | O_EXCL);
}

bool sward_settle_claim(int claim, const char *path, const char *to)
{
    struct stat old;
    if (to && stat(to, &old) == 0) {
        fchmod(claim, old.st_mode & 0777); // A private file stays private.
    }
    const bool moved = to && rename(path, to) == 0;
    const int cause = errno;
    if (!moved) {
        sward_remove_file(path);
    }
    close(claim);
    errno = cause;
    return moved;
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
