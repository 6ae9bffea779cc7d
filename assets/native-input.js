// A Dash component for a plain <input>. React leaves its value alone, so the scripts can own it.
window.descent_lab = {
  NativeInput: (props) => window.React.createElement("input", props.attributes),
};
