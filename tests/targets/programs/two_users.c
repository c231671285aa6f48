/* Links with two copies of user.c, each of which holds a private copy of the library. */
#include <stdbool.h>

bool first_user(void);
bool second_user(void);

int main(void) { return first_user() && second_user() ? 0 : 1; }
