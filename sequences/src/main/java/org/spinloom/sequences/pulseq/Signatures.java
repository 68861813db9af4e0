package org.spinloom.sequences.pulseq;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** Checks the section {@code [SIGNATURE]}. A mismatch is a warning, since good files have them. */
final class Signatures {
    private static final Map<String, String> ALGORITHMS = Map.of("md5", "MD5", "sha1", "SHA-1", "sha256", "SHA-256");

    private Signatures() {}

    static PulseqFile.Signature check(Sections sections, byte[] bytes) throws PulseqException {
        if (!sections.has("[SIGNATURE]")) {
            return PulseqFile.Signature.ABSENT;
        }
        Row heading = sections.get("[SIGNATURE]").heading();
        String type = "";
        String hash = "";
        for (Row row : sections.get("[SIGNATURE]").rows()) {
            row.expect("key value");
            switch (row.word("the key")) {
                case "Type" -> type = row.word("the type").toLowerCase(Locale.ROOT);
                case "Hash" -> hash = row.word("the hash").toLowerCase(Locale.ROOT);
                default -> throw row.error("expected Type or Hash");
            }
        }
        if (type.isEmpty() || hash.isEmpty()) {
            throw heading.error("the signature needs a Type and a Hash; is the file cut off?");
        }
        String algorithm = ALGORITHMS.get(type);
        if (algorithm == null) {
            sections.warn(heading, "the signature type " + Row.quote(type) + " is unknown, so it was not checked");
            return PulseqFile.Signature.MISMATCH;
        }
        // An editor's byte-order mark or line ends do not change what was signed.
        if (matches(bytes, algorithm, hash) || matches(withPlainLineEnds(sections.text()), algorithm, hash)) {
            return PulseqFile.Signature.VALID;
        }
        sections.warn(heading, "the signature does not match; the file may have been changed since it was written");
        return PulseqFile.Signature.MISMATCH;
    }

    private static byte[] withPlainLineEnds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n').getBytes(StandardCharsets.UTF_8);
    }

    /** The hash should stop short of the newline before the section, but JEMRIS includes it. */
    private static boolean matches(byte[] bytes, String algorithm, String hash) {
        int newline = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf("\n[SIGNATURE]");
        return newline >= 0
                && (digest(bytes, newline, algorithm).equals(hash)
                        || digest(bytes, newline + 1, algorithm).equals(hash));
    }

    static String digest(byte[] bytes, int length, String algorithm) {
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            digest.update(bytes, 0, length);
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this Java lacks " + algorithm, e);
        }
    }
}
