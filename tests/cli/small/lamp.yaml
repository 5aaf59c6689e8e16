variables: {is_on: {type: bool, initial: false}}
operations:
  press: {ensures: {is_on: not is_on}}
goals: {lit: is_on}
