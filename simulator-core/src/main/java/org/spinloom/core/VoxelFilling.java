package org.spinloom.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.spinloom.core.internal.diagnosis.SpoilerGuard;
import org.spinloom.core.internal.phantom.Lattice;
import org.spinloom.sequences.Sequence;

/** Shares each spin's density among {@code count} spins that fill its voxel. */
record VoxelFilling(Phantom phantom, int count) {
    Phantom onItsGrid() {
        return warnedOfThickness(unfilledGrid());
    }

    /** A flat phantom becomes as thick as a whole number of the spoiler's turns, if that acts only across it. */
    Phantom spoiledBy(Sequence sequence) {
        Lattice grid = unfilledGrid();
        return warnedOfThickness(SpoilerGuard.of(
                        sequence,
                        phantom,
                        phantom::lattice,
                        MrScanner.standard().larmorHz())
                .map(guard -> guard.thickened(grid))
                .orElse(grid));
    }

    Phantom on(Lattice grid) {
        if (count < 1) {
            throw new IllegalArgumentException("a voxel needs at least one spin, not " + count);
        }
        return grid.filledWith(count).fill(phantom).on(Optional.of(grid.filledWith(count)));
    }

    private Lattice unfilledGrid() {
        Lattice grid = phantom.lattice()
                .orElseThrow(() -> new IllegalArgumentException("the spins of " + phantom.name()
                        + " do not lie on a grid with right angles, so the size of a voxel is not known"));
        if (grid.count > 1) {
            throw new IllegalArgumentException(phantom.name() + " has " + grid.count + " spins a voxel already");
        }
        return grid;
    }

    private Phantom warnedOfThickness(Lattice grid) {
        List<String> warnings = new ArrayList<>(phantom.warnings());
        phantom.knownVoxels()
                .common()
                .filter(grid::differsInThicknessFrom)
                .ifPresent(
                        voxel -> warnings.add(
                                "the voxels of " + phantom.name() + " are " + voxel
                                        + ", but the spins that fill them take their thickness from the grid or the spoilers; --model voxels keeps it, and --voxel-size sets it"));
        return on(grid).withWarnings(warnings);
    }
}
