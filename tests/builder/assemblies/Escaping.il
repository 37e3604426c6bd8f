.assembly '../Escaping' {}
