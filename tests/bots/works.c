/* Plays on a board of two columns, and uses the cores as its arguments say.

     works thinks MS     runs for MS before each fleet and each shot
     works forks MS      does the same in a row of processes that live for 1 ms each
     works naps MS       runs 40 threads for 2 ms each, and then sleeps for MS
     works threads N     keeps N threads busy from its start to its end
     works processes N   keeps N processes busy in the same way */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static int gate[2];

static double cpu_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

static void run_for(int ms) {
    for (double end = cpu_ms() + ms; cpu_ms() < end;) continue;
}

/* They wait at the gate, or the first would hold up the start of the rest. */
static void *spin(void *unused) {
    char byte;
    if (read(gate[0], &byte, 1) == 1) run_for(600000);
    return unused;
}

static void start_spinners(int count, int as_threads) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 16);
    if (pipe(gate)) exit(1);
    for (int i = 0; i < count; i++) {
        if (as_threads) pthread_create(&thread, &small, spin, NULL);
        else if (!fork()) _exit(spin(NULL) != NULL);
    }
    static const char bytes[512];
    if (write(gate[1], bytes, count) != count) exit(1);
}

static void *run_briefly(void *unused) {
    for (char byte; read(gate[0], &byte, 1) == 1;) run_for(2);
    return unused;
}

static void nap(int ms) {
    static const char bytes[40];
    pthread_t thread;
    if (!gate[1] && !pipe(gate))
        for (int i = 0; i < 40; i++) pthread_create(&thread, NULL, run_briefly, NULL);
    usleep(60000);
    if (write(gate[1], bytes, 40) == 40) usleep(ms * 1000);
}

static void think(const char *how, int ms) {
    if (!strcmp(how, "thinks")) run_for(ms);
    if (!strcmp(how, "naps")) nap(ms);
    if (strcmp(how, "forks")) return;
    for (int i = 0; i < ms; i++) {
        if (!fork()) run_for(1), _exit(0);
        wait(NULL);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const char *how = argv[1];
    int amount = atoi(argv[2]), shots = 0;
    if (!strcmp(how, "threads") || !strcmp(how, "processes")) start_spinners(amount, *how == 't');
    for (char line[4096]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (!strncmp(line, "hello", 5)) puts("ready");
        if (!strcmp(line, "place\n")) think(how, amount), puts("random");
        if (strncmp(line, "fire", 4)) continue;
        think(how, amount);
        printf("%c%d\n", 'A' + shots / 2, shots % 2 + 1);
        shots++;
    }
}
