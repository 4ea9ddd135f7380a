package org.axiomscore.protege;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.prefs.Preferences;

/** Assembles real Protégé, with the plugin, from the jars that Maven fetched, and starts it. */
final class Desktop {
  private static final String LAUNCHER =
      "guava logback-classic logback-core slf4j-api glassfish-corba-orb org.apache.felix.main maven-artifact protege-launcher";

  /** By start level. */
  private static final List<String> BUNDLES =
      List.of(
          "protege-common",
          "org.eclipse.equinox.common org.eclipse.equinox.supplement org.osgi.service.log",
          "org.eclipse.equinox.registry protege-editor-core",
          "protege-editor-owl owlapi-osgidistribution guava jsr305 commons-io slf4j-api logback-core logback-classic log4j-over-slf4j jul-to-slf4j org.apache.servicemix.bundles.javax-inject org.eclipse.jgit JavaEWAH jaxb-api jaxb-core jaxb-impl javax.activation glassfish-corba-orb glassfish-corba-internal-api glassfish-corba-omgapi gmbal management-api pfl-basic pfl-tf pfl-dynamic asm asm-util asm-tree asm-analysis");

  private Desktop() {}

  /** Everything that Protégé writes stays in {@code home}, and it can reach no other host. */
  static void start(Path target, Path home, String ontology) throws Exception {
    Path hosts = Files.writeString(home.resolve("hosts"), "127.0.0.1 localhost\n");
    System.setProperty("jdk.net.hosts.file", hosts.toString());
    System.setProperty("user.home", home.toString());
    System.setProperty("java.util.prefs.userRoot", home.toString());
    System.setProperty("org.protege.launch.config", configure(target, home).toString());
    Preferences.userRoot()
        .node(
            "PROTEGE_PREFERENCES/application_preferences/org.protege.editor.core.update.PluginManager")
        .putBoolean("CheckForUpdates", false);
    Path logging =
        Files.writeString(
            home.resolve("logback.xml"),
            "<configuration><appender name='out' class='ch.qos.logback.core.ConsoleAppender'>"
                + "<encoder><pattern>%level %logger %msg%n</pattern></encoder></appender>"
                + "<root level='warn'><appender-ref ref='out'/></root></configuration>");
    System.setProperty("logback.configurationFile", logging.toString());

    List<URL> jars = new ArrayList<>();
    for (String name : LAUNCHER.split(" ")) {
      jars.add(target.resolve("bundles").resolve(name + ".jar").toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass("org.protege.osgi.framework.Launcher")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[] {ontology});
  }

  private static Path configure(Path target, Path home) throws IOException {
    StringBuilder config = new StringBuilder("<launch><frameworkProperties>");
    config.append("<property name='org.osgi.framework.bootdelegation' value='sun.*,com.sun.*'/>");
    config.append("</frameworkProperties>");
    for (String level : BUNDLES) {
      config.append(bundles(target.resolve("bundles"), level));
    }
    config.append(bundles(target, "axiomscore-protege")).append("</launch>");
    return Files.writeString(home.resolve("config.xml"), config);
  }

  private static String bundles(Path folder, String names) {
    return "<bundles><search path=\""
        + folder
        + "\"/>"
        + names.replaceAll("\\S+", "<bundle name='$0.jar'/>")
        + "</bundles>";
  }
}
