"""What `lrh bounds` cites: bounds in a form that can be evaluated, and the brackets that they give."""
