from dataclasses import InitVar
type A = InitVar
