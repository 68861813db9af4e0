package org.spinloom.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A module may use only those before it. */
    private static final List<String> MODULES = List.of(
            "common", "motion", "sequences", "core", "formats", "gpu", "reconstruction", "cluster", "plots", "cli");

    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.spinloom");

    private static String[] packages(List<String> modules) {
        return modules.stream().map(module -> "org.spinloom." + module + "..").toArray(String[]::new);
    }

    @Test
    void aModuleUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(packages(MODULES)).check(ALL);
        for (int i = 1; i < MODULES.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(MODULES.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(MODULES.subList(i, MODULES.size())))
                    .check(ALL);
        }
    }

    /** The internal packages that a module may use of others, besides those of {@code common}. */
    private static final Map<String, List<String>> FRIENDS = Map.of(
            "core", List.of("motion.internal", "sequences.internal"),
            "formats", List.of("motion.internal", "sequences.internal", "core.internal.maps", "core.internal.phantom"),
            "gpu",
                    List.of(
                            "motion.internal",
                            "core.internal.backend",
                            "core.internal.model",
                            "core.internal.pools",
                            "core.internal.program",
                            "core.internal.spins",
                            "core.internal.compiler",
                            "core.internal.compiler.writer",
                            "core.internal.reference",
                            "core.internal.run"),
            "reconstruction", List.of("formats.internal.raw"),
            "cluster", List.of("core.internal.cluster"),
            "plots",
                    List.of(
                            "motion.internal",
                            "sequences.internal",
                            "core.internal.catalogue",
                            "formats.internal.maps",
                            "formats.internal.raw"),
            "cli",
                    List.of(
                            "core.internal.catalogue",
                            "core.internal.checkpoint",
                            "core.internal.cpu",
                            "core.internal.model",
                            "core.internal.spectrum",
                            "formats.internal.checks",
                            "formats.internal.maps",
                            "gpu.internal.doctor",
                            "plots.internal.chart"));

    @Test
    void aModuleUsesOnlyTheInternalsThatAreNamedForIt() {
        for (String module : MODULES) {
            String[] allowed = Stream.concat(
                            Stream.of(module + "..", "common.."), FRIENDS.getOrDefault(module, List.of()).stream())
                    .map(name -> "org.spinloom." + name)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage("org.spinloom." + module + "..")
                    .should()
                    .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("org.spinloom..internal..")
                            .and(JavaClass.Predicates.resideOutsideOfPackages(allowed)))
                    .check(ALL);
        }
    }

    @Test
    void internalPackagesHaveNoCycles() {
        SlicesRuleDefinition.slices()
                .matching("org.spinloom.(*).internal.(**)")
                .should()
                .beFreeOfCycles()
                .check(ALL);
    }

    @Test
    void enginesKnowNeitherTheCompilerNorTheJob() {
        noClasses()
                .that()
                .resideInAnyPackage("..internal.cpu..", "..internal.kernel..", "..internal.program..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(
                                "..internal.compiler..", "..internal.run..", "org.spinloom.sequences..")
                        .or(JavaClass.Predicates.simpleName("Job")))
                .check(ALL);
    }

    @Test
    void theSolverKnowsNoFilesButCheckpoints() {
        noClasses()
                .that()
                .resideInAPackage("org.spinloom.core..")
                .and()
                .resideOutsideOfPackage("..internal.checkpoint..")
                .and()
                .haveNameNotMatching(".*\\.(Simulation|SimulationSettings|Sweep|Runner)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.spinloom.sequences.pulseq..", "java.nio.file..")
                .check(ALL);
    }

    @Test
    void theReferenceTakesNoneOfTheCompilersShortCuts() {
        noClasses()
                .that()
                .resideInAPackage("..internal.reference..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..internal.program..", "..internal.compiler..", "..internal.spins..", "..internal.cpu..")
                .check(ALL);
    }

    @Test
    void onlyTheCpuBackEndTheGraphAndThePoolsNeedTheVectorModule() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.cpu..", "..internal.graph..", "..internal.pools..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jdk.incubator.vector..")
                .check(ALL);
    }

    @Test
    void driversLoadOnlyInTheWorkerWhichKnowsNoModelClass() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..internal.worker..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.jocl..", "com.aparapi..", "uk.ac.manchester..")
                .check(ALL);
        noClasses()
                .that()
                .resideInAPackage("..internal.worker..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(MODULES.subList(0, MODULES.indexOf("gpu"))))
                .check(ALL);
    }

    @Test
    void onlyItsAdapterKnowsSpark() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.spinloom.cluster..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.spark..", "scala..", "org.spinloom.cluster..")
                .check(ALL);
    }

    @Test
    void everyPublicValuePrintsSomethingOfItsOwn() {
        List<String> silent = ALL.stream()
                .filter(type -> !type.getName().matches(".*\\.(internal|cli)\\..*") && !type.isInterface())
                .map(JavaClass::reflect)
                .filter(type -> Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getEnclosingClass)
                        .allMatch(each -> Modifier.isPublic(each.getModifiers())))
                .filter(type -> Stream.of(type.getDeclaredMethods())
                        .anyMatch(method ->
                                Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers())))
                .filter(type -> Stream.of(type.getMethods())
                        .anyMatch(method ->
                                method.getName().equals("toString") && method.getDeclaringClass() == Object.class))
                .map(Class::getName)
                .toList();
        assertThat(silent).isEmpty();
    }
}
