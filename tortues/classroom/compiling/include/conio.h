/* A substitute for conio.h, on systems that lack it. Nothing here has any effect. */
#ifndef TORTUES_CONIO_H
#define TORTUES_CONIO_H
#include <stdio.h>

int getch(void), _getch(void), getche(void), _getche(void), kbhit(void), _kbhit(void);
#define putch putchar
#define _putch putchar
#define cprintf printf
#define _cprintf printf
#endif
