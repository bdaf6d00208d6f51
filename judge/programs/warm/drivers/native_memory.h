/* A snapshot of the process's writable memory, for native_driver.c on x86-64. */

#define HOME 0x200000000000L /* our own mappings lie here, far from any stray index */
#define HOME_END (HOME + (1L << 40))
enum { PAGE = 4096, MAX_MAPPINGS = 512, MAX_SPANS = 8192 };
enum {
    FEW_PAGES = 16,     /* cheaper to clear than to ask about */
    KEPT_PAGES = 2048,  /* clearing a page beats faulting it in again, for up to this many */
    MANY_PAGES = 16384, /* dearer to ask about than to drop */
    DROP_EVERY = 256    /* cases, so that one large case does not slow all that follow */
};

struct mapping { long start, end; int writable, anonymous; };
struct span { long start, end, copy; }; /* copy is 0 where all is zeros */
struct snapshot {
    long maps, statm, program_break, total_pages, next_copy, restores;
    int mapping_count, span_count;
    struct mapping mappings[MAX_MAPPINGS], current[MAX_MAPPINGS];
    struct span spans[MAX_SPANS];
    unsigned char resident[MANY_PAGES];
    char text[1 << 17];
};

INLINE void copy_bytes(long target, long source, long length) {
    __asm__ volatile("rep movsb" : "+D"(target), "+S"(source), "+c"(length) : : "memory");
}

INLINE void zero_bytes(long target, long length) {
    __asm__ volatile("rep stosb" : "+D"(target), "+c"(length) : "a"(0) : "memory");
}

/* Reads a number, and steps over the character that ends it. */
static long parse_number(const char **text, int base) {
    long value = 0;
    for (;;) {
        char c = *(*text)++;
        if (c >= '0' && c <= '9') value = value * base + c - '0';
        else if (c >= 'a' && c <= 'f') value = value * base + c - 'a' + 10;
        else return value;
    }
}

static long total_pages(struct snapshot *s) {
    const char *text = s->text;
    return CALL(pread64, s->statm, s->text, 64, 0) > 0 ? parse_number(&text, 10) : -1;
}

/* Lists the program's mappings in order. Returns their number, or -1. */
static int list_mappings(struct snapshot *s, struct mapping *list) {
    long size = 0, got;
    while ((got = CALL(pread64, s->maps, s->text + size, sizeof s->text - size, size)) > 0) size += got;
    if (got < 0 || size == sizeof s->text) return -1;
    int count = 0;
    for (const char *text = s->text; text < s->text + size;) {
        if (count == MAX_MAPPINGS) return -1;
        if (*text == 'f') break; /* [vsyscall], which belongs to the kernel */
        struct mapping *m = &list[count];
        m->start = parse_number(&text, 16);
        m->end = parse_number(&text, 16);
        m->writable = text[1] == 'w' && text[3] == 'p';
        text += 5;
        for (int field = 0; field < 3; field++) parse_number(&text, 16); /* offset and device */
        m->anonymous = parse_number(&text, 10) == 0;
        for (text--; *text++ != '\n';) {}
        if (m->start < HOME || m->start >= HOME_END) count++;
    }
    return count;
}

static int is_zero(long page) {
    for (const long *word = (const long *)page; word < (const long *)(page + PAGE); word++)
        if (*word) return 0;
    return 1;
}

static void add_page(struct snapshot *s, long page, int kept) {
    struct span *last = s->span_count ? &s->spans[s->span_count - 1] : 0;
    if (!last || last->end != page || (last->copy != 0) != kept) {
        if (s->span_count == MAX_SPANS) CALL(exit_group, 1, 0, 0, 0);
        last = &s->spans[s->span_count++];
        last->start = page;
        last->copy = kept ? s->next_copy : 0;
    }
    last->end = page + PAGE;
    if (kept) s->next_copy += PAGE;
}

static void take_snapshot(struct snapshot *s) {
    const long copies = HOME + (1L << 30);
    s->maps = CALL(openat, AT_FDCWD, "/proc/self/maps", O_RDONLY, 0);
    s->statm = CALL(openat, AT_FDCWD, "/proc/self/statm", O_RDONLY, 0);
    s->program_break = CALL(brk, 0, 0, 0, 0);
    s->mapping_count = list_mappings(s, s->mappings);
    s->next_copy = copies;
    if ((long)s != HOME || s->mapping_count < 0 || s->statm < 0) CALL(exit_group, 1, 0, 0, 0);
    for (struct mapping *m = s->mappings; m < s->mappings + s->mapping_count; m++) {
        for (long page = m->start; m->writable && page < m->end; page += PAGE) {
            long index = (page - m->start) / PAGE % MANY_PAGES, rest = m->end - page;
            if (index == 0) CALL(mincore, page, rest < MANY_PAGES * PAGE ? rest : MANY_PAGES * PAGE, s->resident, 0);
            add_page(s, page, !m->anonymous || ((s->resident[index] & 1) && !is_zero(page)));
        }
    }
    if (call6(SYS_mmap, copies, s->next_copy - copies, PROT_READ | PROT_WRITE,
              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != copies)
        CALL(exit_group, 1, 0, 0, 0);
    for (struct span *span = s->spans; span < s->spans + s->span_count; span++)
        if (span->copy) copy_bytes(span->copy, span->start, span->end - span->start);
    s->total_pages = total_pages(s);
}

static void clear(struct snapshot *s, long start, long end) {
    long pages = (end - start) / PAGE, kept = 0;
    if (pages <= FEW_PAGES) {
        zero_bytes(start, end - start);
        return;
    }
    int keep = pages <= MANY_PAGES && s->restores % DROP_EVERY != 0 &&
               CALL(mincore, start, end - start, s->resident, 0) == 0;
    for (long page = 0; keep && page < pages; page++) {
        if (!(s->resident[page] & 1)) continue;
        zero_bytes(start + page * PAGE, PAGE);
        keep = ++kept < KEPT_PAGES;
    }
    if (!keep) CALL(madvise, start, end - start, MADV_DONTNEED, 0);
}

/* Unmaps large allocations, threads' stacks and whatever the main stack has grown by. */
static void unmap_additions(struct snapshot *s) {
    int count = list_mappings(s, s->current);
    for (struct mapping *now = s->current; now < s->current + count; now++) {
        long start = now->start;
        for (struct mapping *old = s->mappings; old < s->mappings + s->mapping_count; old++) {
            if (old->end <= start || old->start >= now->end) continue;
            if (old->start > start) CALL(munmap, start, old->start - start, 0, 0);
            start = old->end;
        }
        if (start < now->end) CALL(munmap, start, now->end - start, 0, 0);
    }
}

/* Returns whether memory is as it was. */
static int restore(struct snapshot *s) {
    s->restores++;
    if (CALL(brk, s->program_break, 0, 0, 0) != s->program_break) return 0;
    if (total_pages(s) != s->total_pages) {
        unmap_additions(s);
        if (total_pages(s) != s->total_pages) return 0;
    }
    for (struct span *span = s->spans; span < s->spans + s->span_count; span++) {
        if (span->copy) copy_bytes(span->start, span->copy, span->end - span->start);
        else clear(s, span->start, span->end);
    }
    return 1;
}
