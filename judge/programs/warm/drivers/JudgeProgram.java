import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The user's classes, with new static fields for each run.
 *
 * <p>If only the main class has a static initializer, the order of initialization is known. Then
 * the classes are loaded once and keep their compiled code: each run clears the static fields and
 * calls the initializer again. Any other program gets a new class loader for each run.
 */
final class JudgeProgram {
    /** Kotlin's library is shared between runs, like Java's. */
    private static final Pattern LIBRARY = Pattern.compile("kotlin/|org/jetbrains/|org/intellij/|META-INF/");

    boolean changesSettings;

    private final String mainName;
    private final Map<String, byte[]> classes = new HashMap<>();
    private final List<Field> statics = new ArrayList<>();
    private final List<Object> zeros = new ArrayList<>();
    private Method initializer, main;

    JudgeProgram(String classPath, String mainName) throws IOException {
        this.mainName = mainName;
        Map<String, JudgeClassFile> files = new HashMap<>();
        collect(new File(classPath), files);
        if (!files.containsKey(mainName)) throw new UnsupportedOperationException("its class path is unusual");
        boolean reusable = true;
        for (JudgeClassFile file : files.values()) {
            changesSettings |= file.changesSettings;
            reusable &= file.resettable
                && (!file.hasInitializer() || file.isStateless() || file.name.equals(mainName));
        }
        if (reusable) files.get(mainName).exposeInitializer();
        for (JudgeClassFile file : files.values()) classes.put(file.name, file.bytes());
        try {
            Loader loader = new Loader();
            Method found = findMain(loader);
            if (reusable) keep(loader, found, files);
        } catch (ReflectiveOperationException error) {
            throw new UnsupportedOperationException("it has no static main(String[])");
        }
    }

    private static void collect(File path, Map<String, JudgeClassFile> files) throws IOException {
        if (path.isDirectory()) {
            for (File child : path.listFiles()) collect(child, files);
        } else if (path.getName().endsWith(".class")) {
            add(Files.readAllBytes(path.toPath()), files);
        } else if (path.getName().endsWith(".jar")) {
            try (ZipFile jar = new ZipFile(path)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    String name = entry.getName();
                    if (!name.endsWith(".class") || LIBRARY.matcher(name).lookingAt()) continue;
                    add(jar.getInputStream(entry).readAllBytes(), files);
                }
            }
        }
    }

    private static void add(byte[] data, Map<String, JudgeClassFile> files) throws IOException {
        JudgeClassFile parsed = new JudgeClassFile(data);
        files.put(parsed.name, parsed);
    }

    private void keep(Loader loader, Method found, Map<String, JudgeClassFile> files)
            throws ReflectiveOperationException {
        main = found;
        if (files.get(mainName).hasInitializer()) {
            initializer = loader.loadClass(mainName).getDeclaredMethod(JudgeClassFile.INITIALIZER);
            initializer.setAccessible(true);
        }
        for (String name : classes.keySet()) {
            for (Field field : loader.loadClass(name).getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != Modifier.STATIC) continue;
                field.setAccessible(true);
                statics.add(field);
                zeros.add(Array.get(Array.newInstance(field.getType(), 1), 0));
            }
        }
    }

    private Method findMain(Loader loader) throws ReflectiveOperationException {
        Method method = loader.loadClass(mainName).getMethod("main", String[].class);
        if (!Modifier.isStatic(method.getModifiers())) throw new NoSuchMethodException();
        method.setAccessible(true);
        return method;
    }

    void run() throws ReflectiveOperationException {
        for (int i = 0; i < statics.size(); i++) statics.get(i).set(null, zeros.get(i));
        if (initializer != null) initializer.invoke(null);
        (main != null ? main : findMain(new Loader())).invoke(null, (Object) new String[0]);
    }

    private final class Loader extends ClassLoader {
        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] data = classes.get(name);
            if (data == null) return getParent().loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, data, 0, data.length);
        }
    }
}
