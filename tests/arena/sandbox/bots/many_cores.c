/* Preloaded, this makes a program believe that it may use 64 cores. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

enum { CORES = 64 };

long sysconf(int name) {
    long (*real)(int) = (long (*)(int))dlsym(RTLD_NEXT, "sysconf");
    return name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN ? CORES : real(name);
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cores) {
    CPU_ZERO_S(size, cores);
    for (int core = 0; core < CORES; core++) CPU_SET_S(core, size, cores);
    return 0;
}

int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *cores) {
    return sched_getaffinity(0, size, cores);
}
