/* A substitute for windows.h, on systems that lack it. Its console functions have no effect. */
#ifndef TORTUES_WINDOWS_H
#define TORTUES_WINDOWS_H
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef char CHAR;
typedef short SHORT;
typedef long LONG;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD, UINT;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define MAX_PATH 260
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
enum { STD_ERROR_HANDLE = -12, STD_OUTPUT_HANDLE, STD_INPUT_HANDLE, CP_UTF8 = 65001 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { MB_OK, KEYEVENTF_KEYUP = 2, SW_MAXIMIZE, SND_ASYNC = 1, SND_LOOP = 8, SND_FILENAME = 131072 };
enum { VK_RETURN = 13, VK_MENU = 18, VK_ESCAPE = 27, VK_SPACE = 32 };
enum { VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN };

/* Before C23 a variadic function needs a first parameter, and since C23 "()" means none. */
static inline int tortues_ignore(int unused, ...) { return TRUE; }
#define tortues_done(...) tortues_ignore(0, ##__VA_ARGS__)
#define tortues_handle(...) (tortues_ignore(0, ##__VA_ARGS__) ? NULL : INVALID_HANDLE_VALUE)
#define GetStdHandle tortues_handle
#define GetConsoleWindow tortues_handle
#define FillConsoleOutputAttribute tortues_done
#define FillConsoleOutputCharacter tortues_done
#define GetConsoleCursorInfo tortues_done
#define GetConsoleMode tortues_done
#define GetConsoleOutputCP tortues_done
#define keybd_event tortues_done
#define MessageBox tortues_done
#define PlaySound tortues_done
#define SetConsoleCP tortues_done
#define SetConsoleCursorInfo tortues_done
#define SetConsoleCursorPosition tortues_done
#define SetConsoleMode tortues_done
#define SetConsoleOutputCP tortues_done
#define SetConsoleScreenBufferSize tortues_done
#define SetConsoleTextAttribute tortues_done
#define SetConsoleTitle tortues_done
#define SetConsoleTitleA tortues_done
#define SetConsoleWindowInfo tortues_done
#define ShowWindow tortues_done
#define ZeroMemory(place, size) memset(place, 0, size)
#define GetTickCount() ((DWORD)time(NULL) * 1000)

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    *info = (CONSOLE_SCREEN_BUFFER_INFO){{80, 25}, {0, 0}, 7, {0, 0, 79, 24}, {80, 25}};
    return TRUE;
}
#endif
