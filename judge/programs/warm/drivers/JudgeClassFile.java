import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One class file, with its ways out of the JVM repointed at JudgeWarm. No bytecode changes. */
final class JudgeClassFile {
    static final String INITIALIZER = "judge$initialize";

    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    private static final int[] SIZE_BY_TAG = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int PRIVATE = 2, STATIC = 8, FINAL = 0x10, INTERFACE = 0x200, ENUM = 0x4000;
    private static final List<String> REPOINTED = Arrays.asList(
        "java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out");
    private static final List<String> RUNTIME_METHODS = Arrays.asList(
        "getRuntime", "exit", "halt", "gc", "freeMemory", "totalMemory", "maxMemory", "availableProcessors");
    private static final List<String> SETTINGS = Arrays.asList(
        "setProperty", "clearProperty", "getProperties", "setProperties", "setDefault");
    /** Beginnings of the members that reach state which we cannot reset. */
    private static final String[] REFUSED = {
        "java/lang/ProcessBuilder.", "java/lang/ProcessHandle.", "java/lang/System.load",
        "java/lang/System.setSecurityManager", "java/lang/ThreadGroup.<init>", "java/lang/management/",
        "java/lang/reflect/Field.set", "java/util/TimeZone.setDefault", "java/util/logging/",
        "java/util/prefs/", "sun/", "jdk/internal/",
    };

    final String name;
    boolean changesSettings;
    /** Whether clearing its static fields gives the state from before its initializer. */
    boolean resettable = true;

    private final ByteBuffer data;
    private final int[] offsets;
    private final String[] texts;
    private final int poolEnd;
    private final List<Integer> initializedFields = new ArrayList<>();
    private int initializer;

    JudgeClassFile(byte[] bytes) throws IOException {
        data = ByteBuffer.wrap(bytes);
        offsets = new int[u2(8)];
        texts = new String[offsets.length];
        int at = 10;
        for (int i = 1; i < offsets.length; i++) {
            int tag = bytes[at];
            offsets[i] = at;
            if (tag == UTF8) {
                texts[i] = new DataInputStream(new ByteArrayInputStream(bytes, at + 1, bytes.length)).readUTF();
            }
            at += 1 + (tag == UTF8 ? 2 + u2(at + 1) : SIZE_BY_TAG[tag]);
            if (tag == LONG || tag == DOUBLE) i++;
        }
        poolEnd = at;
        name = className(u2(poolEnd + 2)).replace('/', '.');
        readMembers(readMembers(poolEnd + 8 + 2 * u2(poolEnd + 6), true), false);
        if (hasInitializer() && (u2(poolEnd) & (INTERFACE | ENUM)) != 0) resettable = false;
        for (int offset : offsets) {
            if (offset != 0 && bytes[offset] >= FIELD && bytes[offset] <= INTERFACE_METHOD) repoint(offset);
        }
    }

    boolean hasInitializer() { return initializer != 0; }

    /** Kotlin's initializer for a lambda only stores the one instance. */
    boolean isStateless() { return className(u2(poolEnd + 4)).equals("kotlin/jvm/internal/Lambda"); }

    /** Turns the static initializer into a method that can be called again. */
    void exposeInitializer() {
        if (!hasInitializer()) return;
        data.putChar(initializer, (char) (PRIVATE | STATIC));
        data.putChar(initializer + 2, (char) (offsets.length + 2));
        for (int field : initializedFields) data.putChar(field, (char) (u2(field) & ~FINAL));
    }

    /** The pool gains three entries: the class JudgeWarm, its name, and the initializer's name. */
    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.write(data.array(), 0, 8);
        out.writeShort(offsets.length + 3);
        int copied = 10;
        for (int i = 1; i < offsets.length; i++) {
            if (texts[i] == null) continue;
            out.write(data.array(), copied, offsets[i] + 1 - copied);
            out.writeUTF(texts[i].equals("java/lang/Runtime")
                ? "JudgeWarm$Runtime" : texts[i].replace("Ljava/lang/Runtime;", "LJudgeWarm$Runtime;"));
            copied = offsets[i] + 3 + u2(offsets[i] + 1);
        }
        out.write(data.array(), copied, poolEnd - copied);
        out.writeByte(CLASS);
        out.writeShort(offsets.length + 1);
        for (String text : new String[] {"JudgeWarm", INITIALIZER}) {
            out.writeByte(UTF8);
            out.writeUTF(text);
        }
        out.write(data.array(), poolEnd, data.capacity() - poolEnd);
        return bytes.toByteArray();
    }

    private void repoint(int reference) {
        String owner = className(u2(reference + 1));
        String member = texts[u2(offsets[u2(reference + 3)] + 1)];
        String full = owner.concat(".").concat(member);
        boolean refused = owner.equals("java/lang/Runtime") && !RUNTIME_METHODS.contains(member);
        for (String start : REFUSED) refused |= full.startsWith(start);
        if (refused) throw new UnsupportedOperationException("it uses ".concat(full.replace('/', '.')));
        changesSettings |= SETTINGS.contains(member);
        if (REPOINTED.contains(full)) data.putChar(reference + 1, (char) offsets.length);
    }

    /** Reads the table of fields or of methods, and returns where it ends. */
    private int readMembers(int at, boolean fields) {
        int count = u2(at);
        for (at += 2; count > 0; count--) {
            int member = at, flags = u2(at), attributes = u2(at + 6);
            boolean constant = false;
            for (at += 8; attributes > 0; attributes--) {
                constant |= texts[u2(at)].equals("ConstantValue");
                at += 6 + data.getInt(at + 2);
            }
            if (!fields && texts[u2(member + 2)].equals("<clinit>")) initializer = member;
            if (!fields || (flags & STATIC) == 0) continue;
            if (!constant) initializedFields.add(member);
            else if ((flags & FINAL) == 0) resettable = false;
        }
        return at;
    }

    private String className(int index) { return texts[u2(offsets[index] + 1)]; }

    private int u2(int at) { return data.getChar(at); }
}
