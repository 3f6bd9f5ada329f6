export default (_, surface) => surface.elements.Text({ children: "far" })
