chest.previous: "Page {page} of {pages}"
chest.next: "Page {page} of {pages}"
chest.about: "Details"
hand.time-left: "{seconds} s left"
