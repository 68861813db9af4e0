package org.spinloom.plots.internal.chart;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import java.awt.Dimension;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.ImageHandler;
import org.apache.batik.svggen.SVGCSSStyler;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.common.internal.numbers.Decimals;
import org.w3c.dom.Element;

/** Writes figures, each whole or not at all. In SVG and PDF only maps are made of pixels. */
public final class FigureFiles {
    public static final List<String> EXTENSIONS = List.of(".png", ".svg", ".pdf");

    private static final String PNG_METADATA = "javax_imageio_png_1.0";

    private FigureFiles() {}

    public static void write(Figure figure, Page page, Path file) throws IOException {
        switch (FileExtensions.among(file, EXTENSIONS)) {
            case ".svg" -> {
                Element svg = svg(figure, page);
                OutputFiles.writeText(file, out -> write(svg, out));
            }
            case ".pdf" -> writePdf(figure, page, file);
            default -> {
                BufferedImage picture =
                        new BufferedImage(page.widthDots(), page.heightDots(), BufferedImage.TYPE_INT_RGB);
                page.draw(figure, picture.createGraphics());
                OutputFiles.write(file, draft -> Files.write(draft, png(picture, page.dotsPerInch())));
            }
        }
    }

    private static byte[] png(RenderedImage picture, double dotsPerInch) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        IIOMetadata metadata =
                writer.getDefaultImageMetadata(ImageTypeSpecifier.createFromRenderedImage(picture), null);
        IIOMetadataNode resolution = new IIOMetadataNode("pHYs");
        resolution.setAttribute("unitSpecifier", "meter");
        List.of("pixelsPerUnitXAxis", "pixelsPerUnitYAxis")
                .forEach(name -> resolution.setAttribute(name, Long.toString(Math.round(dotsPerInch / 0.0254))));
        IIOMetadataNode root = new IIOMetadataNode(PNG_METADATA);
        root.appendChild(resolution);
        metadata.mergeTree(PNG_METADATA, root);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(new IIOImage(picture, null, metadata));
        }
        return bytes.toByteArray();
    }

    /** Letters become outlines, so the file needs no font. */
    private static void writePdf(Figure figure, Page page, Path file) throws IOException {
        float pointsEach = (float) (72 / page.dotsPerInch());
        try (PDDocument document = new PDDocument()) {
            PDPage sheet = new PDPage(new PDRectangle(page.widthDots() * pointsEach, page.heightDots() * pointsEach));
            document.addPage(sheet);
            PdfBoxGraphics2D graphics = new PdfBoxGraphics2D(document, page.widthDots(), page.heightDots());
            page.draw(figure, graphics);
            graphics.dispose();
            try (PDPageContentStream content = new PDPageContentStream(document, sheet)) {
                content.transform(Matrix.getScaleInstance(pointsEach, pointsEach));
                content.drawForm(graphics.getXFormObject());
            }
            OutputFiles.write(file, draft -> {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                    document.save(out);
                }
            });
        }
    }

    private static Element svg(Figure figure, Page page) throws IOException {
        try {
            SVGGeneratorContext context =
                    SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultNSInstance()
                            .newDocumentBuilder()
                            .newDocument());
            context.setComment("Drawn by Spinloom");
            context.setImageHandler(new Embedder(page.dotsPerInch()));
            SVGGraphics2D svg = new SVGGraphics2D(context, false);
            svg.setSVGCanvasSize(new Dimension(page.widthDots(), page.heightDots()));
            page.draw(figure, svg);
            Element root = svg.getRoot();
            root.setAttribute("viewBox", "0 0 " + page.widthDots() + " " + page.heightDots());
            if (page.dotsPerInch() != Page.SCREEN_DOTS_PER_INCH) {
                root.setAttribute("width", Decimals.rounded(page.millimetres(page.widthDots()), 5) + "mm");
                root.setAttribute("height", Decimals.rounded(page.millimetres(page.heightDots()), 5) + "mm");
            }
            SVGCSSStyler.style(root);
            return root;
        } catch (ParserConfigurationException e) {
            throw new IOException(e);
        }
    }

    private static void write(Element root, Writer out) throws IOException {
        try {
            Transformer copy = TransformerFactory.newDefaultInstance().newTransformer();
            copy.setOutputProperty(OutputKeys.INDENT, "yes");
            copy.transform(new DOMSource(root), new StreamResult(out));
        } catch (TransformerException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Embeds maps as PNG through ImageIO, which spares Batik's own codecs. */
    private record Embedder(double dotsPerInch) implements ImageHandler {
        @Override
        public void handleImage(Image image, Element element, SVGGeneratorContext context) {
            handleImage((RenderedImage) image, element, context);
        }

        @Override
        public void handleImage(RenderableImage image, Element element, SVGGeneratorContext context) {
            handleImage(image.createDefaultRendering(), element, context);
        }

        @Override
        public void handleImage(RenderedImage image, Element element, SVGGeneratorContext context) {
            try {
                element.setAttributeNS(
                        "http://www.w3.org/1999/xlink",
                        "xlink:href",
                        "data:image/png;base64," + Base64.getEncoder().encodeToString(png(image, dotsPerInch)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
