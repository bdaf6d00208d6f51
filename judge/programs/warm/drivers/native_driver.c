/* Linked or grafted into a C or C++ program, this takes over before its first constructor and lets one
 * child per case run the rest. It compiles as C and as C++.
 *
 * fork is slow because it copies page tables and then faults pages in again. So on x86-64 the
 * child shares our memory (vfork), and we put every writable page back once it has ended. The
 * server then keeps nothing in the program's memory and calls no library function, which also
 * leaves the program free to have globals named `read` or `time`.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__x86_64__) && !defined(JUDGE_PLAIN_FORK)
#define SHARE_MEMORY 1
#else
#define SHARE_MEMORY 0
#endif
#define INLINE static inline __attribute__((always_inline))

enum { BATCH = 3, REPLIES, WAKE, DONE, INPUT, OUTPUT };
enum { FAILED = 1, SPENT = 2 };
enum { REPLIES_FULL = 8 << 20, CHUNK = 1 << 16, ARGUMENT_ROOM = 16, CORE_WORDS = 16 };

INLINE long call6(long number, long a, long b, long c, long d, long e, long f) {
#if SHARE_MEMORY
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
#else
    return syscall(number, a, b, c, d, e, f);
#endif
}
#define CALL(name, a, b, c, d) call6(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), 0, 0)

#if SHARE_MEMORY
#include "native_memory.h"
#else
struct snapshot { int unused; };
static void take_snapshot(struct snapshot *snapshot) { (void)snapshot; }
static int restore(struct snapshot *snapshot) { return snapshot != 0; }
#endif

struct server {
    struct snapshot snapshot;
    char buffer[CHUNK];
    unsigned long cores[CORE_WORDS], one_core[CORE_WORDS];
};

/* The kernel would start each child on another core, and waking that costs more than a case. */
static int stay_on_this_core(struct server *server) {
    unsigned core = 0, bits = 8 * sizeof(long);
    if (CALL(getcpu, &core, 0, 0, 0) < 0 || core >= CORE_WORDS * bits ||
        CALL(sched_getaffinity, 0, sizeof server->cores, server->cores, 0) < 0)
        return 0;
    server->one_core[core / bits] = 1UL << core % bits;
    long result = CALL(sched_setaffinity, 0, sizeof server->one_core, server->one_core, 0);
    server->one_core[core / bits] = 0;
    return result == 0;
}

static void transfer(char *buffer, int from, long source, int to, long target, long length) {
    for (long done = 0; done < length; done += CHUNK) {
        long part = length - done < CHUNK ? length - done : (long)CHUNK;
        if (CALL(pread64, from, buffer, part, source + done) != part ||
            CALL(pwrite64, to, buffer, part, target + done) != part)
            CALL(exit_group, 1, 0, 0, 0);
    }
}

/* A generator is started with an argument of ARGUMENT_ROOM \1s, and each case is that argument. */
static void take_argument(char *argument) {
    long length = CALL(pread64, INPUT, argument, ARGUMENT_ROOM, 0);
    argument[length < 0 ? 0 : length] = 0;
    CALL(ftruncate, INPUT, 0, 0, 0);
}

/* Returns only in a child, once for each case. */
__attribute__((used)) static void serve(struct server *, int, char **) __asm__("judge_warm_serve");
static void serve(struct server *server, int argc, char **argv) {
    char bell = '.';
#ifndef __GLIBC__ /* other libraries give a constructor no arguments */
    argc = 0;
#endif
    CALL(prctl, PR_SET_CHILD_SUBREAPER, 1, 0, 0);
    take_snapshot(&server->snapshot);
    while (CALL(write, DONE, &bell, 1, 0) == 1 && CALL(read, WAKE, &bell, 1, 0) == 1) {
        uint32_t header[2], length, reply[3];
        long position = sizeof header, written = 0;
        CALL(pread64, BATCH, header, sizeof header, 0);
        int stays = stay_on_this_core(server);
        for (uint32_t left = header[0]; left; left--) {
            CALL(pread64, BATCH, &length, sizeof length, position);
            transfer(server->buffer, BATCH, position + sizeof length, INPUT, 0, length);
            position += sizeof length + length;
            CALL(ftruncate, INPUT, length, 0, 0);
            CALL(lseek, INPUT, 0, SEEK_SET, 0);
            CALL(ftruncate, OUTPUT, 0, 0, 0);
            CALL(lseek, OUTPUT, 0, SEEK_SET, 0);

            long child = SHARE_MEMORY ? CALL(clone, 0x4100 /* VM, VFORK */ | SIGCHLD, 0, 0, 0) : fork();
            if (child == 0 && argc == 2 && argv[1][0] == 1) take_argument(argv[1]);
            if (child == 0) return;
            int code = 1;
            struct rusage usage;
            if (child < 0 || CALL(wait4, child, &code, 0, &usage) != child)
                CALL(exit_group, 1, 0, 0, 0);
            int left_a_process = CALL(wait4, -1, 0, WNOHANG, 0) >= 0;
            int spent = left_a_process || !restore(&server->snapshot);
            long size = CALL(lseek, OUTPUT, 0, SEEK_END, 0);
            int failed = code != 0 || size > (long)header[1];
            reply[0] = (failed ? FAILED : 0) | (spent ? SPENT : 0);
            reply[1] = (uint32_t)usage.ru_maxrss;
            reply[2] = failed ? 0 : (uint32_t)size;
            CALL(pwrite64, REPLIES, reply, sizeof reply, written);
            transfer(server->buffer, OUTPUT, 0, REPLIES, written + sizeof reply, reply[2]);
            written += sizeof reply + reply[2];
            if (reply[0] || written > REPLIES_FULL) break;
        }
        if (stays) CALL(sched_setaffinity, 0, sizeof server->cores, server->cores, 0);
    }
    CALL(exit_group, 0, 0, 0, 0);
}

#if SHARE_MEMORY
/* In assembly, so that the program's stack holds exactly what it would hold without us. The server
 * gets a region at HOME: its state at the bottom, its stack at the top. */
typedef char state_fits_its_region[sizeof(struct server) < 0x200000 ? 1 : -1];
__asm__(".pushsection .text\n"
        "judge_warm_next:\n" /* elf.py stores the constructor that we displace here */
        "  .quad 0\n"
        "  .globl judge_warm_enter\n"
        "judge_warm_enter:\n"
        "  endbr64\n"
        "  movq %rdi, %xmm0\n" /* a constructor's arguments, which system calls would lose */
        "  movq %rsi, %xmm1\n"
        "  movq %rdx, %xmm2\n"
        "  mov $9, %eax\n" /* mmap(HOME, 4 MB, read and write, private and anonymous) */
        "  movabs $0x200000000000, %rdi\n"
        "  mov $0x400000, %esi\n"
        "  mov $3, %edx\n"
        "  mov $0x22, %r10d\n"
        "  mov $-1, %r8\n"
        "  xor %r9d, %r9d\n"
        "  syscall\n"
        "  mov %rsp, 0x3fffe0(%rax)\n"
        "  lea 0x3fffe0(%rax), %rsp\n"
        "  movq %xmm0, 8(%rsp)\n"
        "  movq %xmm1, 16(%rsp)\n"
        "  movq %xmm2, 24(%rsp)\n"
        "  mov %rax, %rdi\n"
        "  movq %xmm0, %rsi\n"
        "  movq %xmm1, %rdx\n"
        "  call judge_warm_serve\n"
        "  mov $436, %eax\n" /* close our descriptors: close_range(3, 10, 0), or else one by one */
        "  mov $3, %edi\n"
        "  mov $10, %esi\n"
        "  xor %edx, %edx\n"
        "  syscall\n"
        "  test %rax, %rax\n"
        "  jz 2f\n"
        "1:mov $3, %eax\n"
        "  syscall\n"
        "  inc %edi\n"
        "  cmp $10, %edi\n"
        "  jbe 1b\n"
        "2:mov 8(%rsp), %rdi\n"
        "  mov 16(%rsp), %rsi\n"
        "  mov 24(%rsp), %rdx\n"
        "  mov (%rsp), %rsp\n"
#ifdef JUDGE_GRAFT
        "  jmp *judge_warm_next(%rip)\n"
#else
        "  ret\n"
        ".popsection\n"
        ".pushsection .init_array.00001, \"aw\"\n"
        "  .balign 8\n"
        "  .quad judge_warm_enter\n"
#endif
        ".popsection\n");
#else
static void enter(int argc, char **argv) {
    static struct server server;
    serve(&server, argc, argv);
    for (int descriptor = BATCH; descriptor <= OUTPUT; descriptor++) CALL(close, descriptor, 0, 0, 0);
}
__attribute__((used, section(".init_array.00001"))) static void (*entry)(int, char **) = enter;
#endif
