// Built beside a testlib checker or validator, this gives it the Kattis arguments and exit codes.
// It runs before main(): the program goes on in a child process, and the parent translates.
#include <cstdio>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor(101))) static void adapt(int argc, char **argv) {
    const bool is_checker = IS_CHECKER;
    if (is_checker && argc >= 4) {
        // From INPUT ANSWER FEEDBACK_FOLDER, to INPUT OUTPUT ANSWER.
        static char output[] = "/dev/stdin";
        std::freopen((std::string(argv[3]) + "/judgemessage.txt").c_str(), "w", stderr);
        argv[3] = argv[2];
        argv[2] = output;
    }
    const pid_t child = fork();
    if (child == 0) return;
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == 0) _exit(42);
    const bool is_refusal = code == 1 || code == 2 || code == 4 || code == 8;
    _exit(is_refusal || !is_checker ? 43 : 1);
}
